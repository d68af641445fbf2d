/// <reference lib="es2024.string" />
import { enclose, fill } from '@tutorgauge/domain';
import { z } from 'zod';
import aspectsText from './prompts/persona-aspects.md';
import instructions from './prompts/persona.md';
import { writeTurns, type Moment, type MomentTurn } from '@tutorgauge/tasks/moments';
import type { NamedModel } from './calls';
import { rulePersona } from './rule-persona';

export type Trait = Moment['student']['trait'];

/** Twice the longest published context. Of a longer one, the end is read. */
const CONTEXT_CHARACTERS = 120_000;
const ASPECTS = [...aspectsText.matchAll(/^## (\w+)\s+(.+)/gm)].map(([, name = '', tail = '']) => ({ name, tail }));
const Description = z.object({ description: z.string().trim().min(1) });

/** `subject` names the transcript and the cut in the steps of the calls. */
export async function buildTrait(context: MomentTurn[], subject: string, model?: NamedModel): Promise<Trait> {
  if (!model) {
    // A rule's result does not depend on the day, and with a fixed time neither does the content hash.
    const generated_at = '1970-01-01T00:00:00';
    return { persona: rulePersona(context), trait_mode: 'rule', generator_model: 'none', generated_at };
  }
  const conversation = enclose('conversation', writeTurns(context).slice(-CONTEXT_CHARACTERS).toWellFormed());
  const head = fill(instructions, { conversation });
  const describe = (aspects: typeof ASPECTS): Promise<{ description: string }[]> =>
    Promise.all(aspects.map(({ name, tail }) => model.ask(`persona:${subject}:${name}`, { head, tail }, Description)));
  // The first call puts the conversation in the provider's cache for the other four.
  const answers = [...(await describe(ASPECTS.slice(0, 1))), ...(await describe(ASPECTS.slice(1)))];
  const paragraphs = answers.map(({ description }) => description).sort();
  return {
    persona: paragraphs.join('\n\n'),
    trait_mode: 'joined-3',
    generator_model: model.name,
    generated_at: new Date().toISOString().slice(0, 19),
  };
}
