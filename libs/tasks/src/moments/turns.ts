import { SCREEN_EVENT_TYPES } from '@tutorgauge/domain';
import type { MomentTurn } from './moment';
import type { ReplayTurn } from './replay';

/** A turn that has no number yet. */
export type Utterance = Pick<MomentTurn, 'role' | 'text'>;

export function writeTurns(turns: ReplayTurn[]): string {
  return turns
    .map(
      ({ turn_number, role, text, event }) => `Turn ${turn_number}. ${event ? 'EVENT' : role.toUpperCase()}: ${text}`,
    )
    .join('\n');
}

export function numberAfter(last: number, utterances: Utterance[]): MomentTurn[] {
  return utterances.map(({ role, text }, index) => ({ turn_number: last + 1 + index, role, text }));
}

const SCREEN_EVENT = new RegExp(`^\\[(?:${SCREEN_EVENT_TYPES.join('|').toUpperCase()})[:\\]]`);

/** `[TYPE] content` or `[TYPE: label] content`, which the format files under the tutor. */
export function isScreenEvent({ role, text }: Utterance): boolean {
  return role === 'tutor' && SCREEN_EVENT.test(text);
}

/** Joins each run of turns by one speaker. */
export function mergeRuns(utterances: Utterance[], separator = '\n'): Utterance[] {
  const merged: Utterance[] = [];
  for (const { role, text } of utterances) {
    const last = merged.at(-1);
    if (last?.role === role) last.text += separator + text;
    else merged.push({ role, text });
  }
  return merged;
}
