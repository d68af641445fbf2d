import { enclose, fill, type Ask, type Played, type Scorer } from '@tutorgauge/domain';
import type { Moment, Replay } from '@tutorgauge/tasks/moments';
import { z } from 'zod';
import { withDefinitions } from './definitions';
import { encloseTurns, oneLine, withoutBlanks } from './judged-text';
import annotate from './prompts/paper-annotate.md';
import classify from './prompts/paper-classify.md';
import decompose from './prompts/paper-decompose.md';
import excess from './prompts/paper-excess.md';
import gold from './prompts/paper-gold.md';
import { classifyMoves, taxonomyPrompt, typicalTaxonomyCalls, type Options } from './taxonomy';
import { actionLabel, buildVerdict, type Verdict } from './verdict';

const prompts = {
  annotate: withDefinitions(annotate),
  gold,
  decompose,
  excess: withDefinitions(excess),
  classify: withDefinitions(classify),
  taxonomy: taxonomyPrompt,
};

const Description = z.strictObject({ situation: z.string(), action: z.string(), result: z.string() });
const Statements = z.strictObject({ statements: z.array(z.string()) });
const Spans = z.strictObject({ spans: z.array(z.string()) });
const Classification = z.strictObject({ scaffolding: z.boolean(), rigor: z.boolean() });

function excerpt({ item, replay }: Played<Moment, Replay, null>): string {
  const told = item.dimension
    ? `${fill(prompts.gold, { gold: item.dimension })}\n`
    : 'No teacher has labelled this moment.\n';
  return told + encloseTurns('replay', replay.turns);
}

async function score(judging: Played<Moment, Replay, null>, options: Options, ask: Ask): Promise<Verdict> {
  if (judging.replay.turns.length === 0) return buildVerdict();
  const description = await ask('annotate', { head: prompts.annotate, tail: excerpt(judging) }, Description);

  const action = enclose('action', description.action);
  const notes = [enclose('situation', description.situation), action, enclose('result', description.result)];
  const asked = [
    ask('decompose', { head: prompts.decompose, tail: action }, Statements),
    ask('over_scaffolding', { head: prompts.excess, tail: notes.join('\n') }, Spans),
  ] as const;
  // When one call fails, the other is still paid for: let its answer be stored before the failure passes on.
  await Promise.allSettled(asked);
  const [decomposed, { spans }] = await Promise.all(asked);
  const statements = withoutBlanks(decomposed.statements);
  const passages = withoutBlanks(spans);

  // An empty list is not taken for "neither": the judge then decides from the description itself.
  const bullets = (statements.length > 0 ? statements : [oneLine(description.action)]).map((text) => `- ${text}`);
  const tail = enclose('statements', bullets.join('\n'));
  const { scaffolding, rigor } = await ask('classify', { head: prompts.classify, tail }, Classification);

  return buildVerdict({
    action_label: actionLabel(scaffolding, rigor),
    over_scaffolding: passages.length > 0,
    description,
    excess: passages,
    ...(await classifyMoves(statements, options, ask)),
  });
}

/** The method of the TutorMoments paper: describe the replay, split the description, classify the parts. */
export const paper = (options: Options): NonNullable<Scorer<Verdict, Moment, Replay, null>['model']> => ({
  version: 1,
  prompts,
  score: (judging, ask) => score(judging, options, ask),
  typicalCalls: (judging) => [
    { input: prompts.annotate.length + excerpt(judging).length, head: prompts.annotate.length, output: 1100 },
    { input: prompts.decompose.length + 400, head: prompts.decompose.length, output: 500 },
    { input: prompts.excess.length + 1100, head: prompts.excess.length, output: 150 },
    { input: prompts.classify.length + 500, head: prompts.classify.length, output: 40 },
    ...typicalTaxonomyCalls(options),
  ],
});
