import type { SpanAnswer, TranscriptView } from '@tutorgauge/labelling/moments';

export type Turns = TranscriptView['turns'];

export interface Span {
  part: string;
  start: number;
  end: number;
}

export const BLANK: SpanAnswer = { cut_turn: null, label: null, situation: '', action: '', result: '' };

export function spanBetween(one: number, other: number): Span {
  const [start, end] = [Math.min(one, other), Math.max(one, other)];
  return { part: `${start}:${end}`, start, end };
}

export function parseSpan(part = ''): Span | null {
  const [, start, end] = /^(-?\d+):(-?\d+)$/.exec(part) ?? [];
  return start === undefined ? null : spanBetween(Number(start), Number(end));
}

export const holds = ({ start, end }: Span, turn: number): boolean => start <= turn && turn <= end;

export const titleOfSpan = ({ start, end }: Span): string =>
  start === end ? `Turn ${start}` : `Turns ${start}–${end}`;

/**
 * The cut that picking a turn makes, or null where there is none. After a student's turn and before the tutor's reply
 * are one place, and go by the student's turn so that votes for it are not split.
 */
export function cutAt(turns: Turns, span: Span, turn: number | null): number | null {
  const index = turns.findIndex(({ turn_number }) => turn_number === turn);
  const [before, picked] = [turns[index - 1], turns[index]];
  if (!picked || !holds(span, picked.turn_number)) return null;
  if (picked.role === 'student') return turn;
  if (!before) return null;
  return before.role === 'student' && holds(span, before.turn_number) ? before.turn_number : turn;
}
