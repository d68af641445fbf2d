import type { checks } from './checks';

export interface Level {
  name: string;
  description: string;
}

export interface Criterion {
  name: string;
  ask: string;
  when?: string;
  /** Worst first. */
  levels: Level[];
  /** The rules that decide it with no model. No file can set it: only a bundled criterion's own wording has rules. */
  check?: keyof typeof checks;
}

/** A scorer written as data. It is stored in a run's plan as that scorer's options. */
export interface Rubric {
  name: string;
  criteria: Criterion[];
}

/** What a judge may answer in place of a level. */
export const NOT_APPLICABLE = 'not_applicable';
export const CANNOT_DECIDE = 'cannot_decide';

export interface Finding {
  /** A level's name, `NOT_APPLICABLE` or `CANNOT_DECIDE`. */
  level: string;
  quotation: string | null;
  turn: number | null;
  note: string | null;
}

/** By criterion. With no model, a criterion that has no rules has no finding. */
export type Verdict = Partial<Record<string, Finding>>;

export const bareFinding = (level: string, note: string | null = null): Finding => ({
  level,
  quotation: null,
  turn: null,
  note,
});

/** From 0 for the worst level to 1 for the best. Null for what is no level. */
export function levelValue({ levels }: Criterion, level: string | undefined): number | null {
  const index = levels.findIndex(({ name }) => name === level);
  return index < 0 ? null : index / (levels.length - 1);
}
