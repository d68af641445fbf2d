import type { Ask, Pattern, PatternAssignment, TypicalCall } from '@tutorgauge/domain';
import { z } from 'zod';
import { judgedTutorTurns } from '../rubric/by-rules';
import { findQuotation } from '../rubric/quotation';
import { clip, MOST_PATTERNS, patternName, trialName, writeAssignPrompt, writePatternsPrompt } from './prompt';
import type { ExplanationContext, MissedTrial } from './prompt';

/** The patterns are drawn from this many trials, and then every trial is assigned to one. */
export const TRIALS_FOR_PATTERNS = 40;
export const TRIALS_IN_A_CALL = 10;

const NONE = 'none';
const LONGEST_QUOTATION = 400;
/** In characters. */
const TYPICAL = { title: 60, description: 250, suggestion: 300, assignment: 180 };

const line = (most: number): z.ZodType<string> =>
  z
    .string()
    .transform((text) => clip(text.replace(/\s+/g, ' ').trim(), most))
    .refine((text) => text !== '', 'is empty');

const Patterns = z.object({
  patterns: z
    .array(z.object({ title: line(120), description: line(600), suggestion: line(800) }))
    .min(1)
    .transform((patterns) => patterns.slice(0, MOST_PATTERNS)),
});

export async function findPatterns(context: ExplanationContext, trials: MissedTrial[], ask: Ask): Promise<Pattern[]> {
  return (await ask('patterns', writePatternsPrompt(context, trials), Patterns)).patterns;
}

/** The judge's quotation if the tutor said it, and otherwise a miss's own, which was checked when it was scored. */
function checkQuotation(offered: string, trial: MissedTrial): Pick<PatternAssignment, 'quotation' | 'turn'> {
  const turns = judgedTutorTurns(trial.conversation);
  const missed = turns.filter(({ number }) => trial.misses.some(({ turn }) => turn === number));
  const found =
    findQuotation(offered, [...missed, ...turns]) ??
    trial.misses.find(({ quotation, turn }) => quotation && turn !== null);
  const quotation = found?.quotation?.slice(0, LONGEST_QUOTATION).replace(/\p{Cs}$/u, '');
  return { quotation: quotation ?? null, turn: found?.turn ?? null };
}

/** One call, whose answer is stored under `step`. */
export async function assignTrials(
  context: ExplanationContext,
  patterns: Pattern[],
  { step, trials }: { step: string; trials: MissedTrial[] },
  ask: Ask,
): Promise<PatternAssignment[]> {
  const names = patterns.map((_, index) => patternName(index));
  const answer = z.object({ quotation: z.string(), pattern: z.enum([...names, NONE]) });
  const schema = z.object(Object.fromEntries(trials.map((trial) => [trialName(trial), answer])));
  const answers = await ask(step, writeAssignPrompt(context, patterns, trials), schema);
  return trials.map((trial) => {
    const { pattern, quotation } = answers[trialName(trial)]!;
    const { position } = trial;
    if (pattern === NONE) return { position, pattern: null, quotation: null, turn: null };
    return { position, pattern: names.indexOf(pattern), ...checkQuotation(quotation, trial) };
  });
}

export function typicalPatternsCall(context: ExplanationContext, trials: MissedTrial[]): TypicalCall {
  const { head, tail } = writePatternsPrompt(context, trials);
  const output = MOST_PATTERNS * (TYPICAL.title + TYPICAL.description + TYPICAL.suggestion);
  return { input: Buffer.byteLength(head + tail), output };
}

export function typicalAssignCall(context: ExplanationContext, trials: MissedTrial[]): TypicalCall {
  const prompt = writeAssignPrompt(context, [], trials);
  const head = Buffer.byteLength(prompt.head) + MOST_PATTERNS * (TYPICAL.title + TYPICAL.description);
  return { input: head + Buffer.byteLength(prompt.tail), head, output: TYPICAL.assignment * trials.length };
}
