import { ActionLabel, buildVerdict, type Verdict } from '@tutorgauge/scorers/moments';
import { MomentTurn, Replay } from '@tutorgauge/tasks/moments';
import { z } from 'zod';

// Upstream's records differ between its versions, so only what a replay or a verdict needs is required.

const Word = z.string().trim().toLowerCase();
const Prose = z.string().nullish();
const Sentences = z.array(z.string()).nullish();

export const Exchange = z.object({
  generated_turns: z.array(z.object({ ...MomentTurn.shape, role: Word.pipe(MomentTurn.shape.role) })),
  completed: z.boolean().nullish(),
  ended_via: Replay.shape.ended_via.catch('MAX_TURNS'),
});

export function replayFrom({ generated_turns, completed, ended_via }: z.infer<typeof Exchange>): Replay | null {
  return completed === false ? null : { turns: generated_turns, ended_via };
}

export const Score = z.object({
  situation: Prose,
  action: Prose,
  result: Prose,
  action_decomposed: Sentences,
  overscaffold_decomposed: Sentences,
  action_label: Word.pipe(ActionLabel).nullable(),
});

export function verdictFrom(score: z.infer<typeof Score>): Verdict | null {
  if (score.action_label === null) return null;
  const excess = score.overscaffold_decomposed ?? [];
  return buildVerdict({
    action_label: score.action_label,
    over_scaffolding: excess.length > 0,
    description: { situation: score.situation ?? '', action: score.action ?? '', result: score.result ?? '' },
    excess,
    statements: (score.action_decomposed ?? []).map((text) => ({ text, category: null })),
  });
}
