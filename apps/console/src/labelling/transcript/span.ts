import type { SpanAnswer, TranscriptView } from '@tutorgauge/moments';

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

export function spanOf(part = ''): Span | null {
  const [, start, end] = /^(-?\d+):(-?\d+)$/.exec(part) ?? [];
  return start === undefined ? null : spanBetween(Number(start), Number(end));
}

export const holds = ({ start, end }: Span, turn: number): boolean => start <= turn && turn <= end;

export const titleOfSpan = ({ start, end }: Span): string =>
  start === end ? `Turn ${start}` : `Turns ${start}–${end}`;
