import { describeEvents, type ReplyEvent } from '@tutorgauge/domain';
import { z } from 'zod';
import { MomentTurn } from './moment';

/** `event` marks a tool call or an image. It is a field and not a prefix, so that no text can pass for one. */
export const ReplayTurn = MomentTurn.extend({ event: z.literal(true).optional() });
export type ReplayTurn = z.infer<typeof ReplayTurn>;

export const Replay = z.object({
  turns: z.array(ReplayTurn),
  ended_via: z.enum(['MAX_TURNS', 'END', 'PROBLEM_CHANGE']),
});
export type Replay = z.infer<typeof Replay>;

/** Model calls, not tutor turns: tutor, student, tutor, student, tutor. */
export const DEFAULT_MAX_TURNS = 5;

const MESSAGE_BREAK = /\[(?:NEW_MESSAGE|NEXT)\]/;
const STOP_TOKENS = /\[(?:END|PROBLEM_CHANGE|NEXT_PROBLEM)\]/g;

export function roleOfCall(index: number): MomentTurn['role'] {
  return index % 2 === 0 ? 'tutor' : 'student';
}

/** The replay that these answers make. Unless a tutor's stop token ended it, it ends via `MAX_TURNS`. */
export function buildReplay(answers: string[], cutTurn: number, events: ReplyEvent[][] = []): Replay {
  let ended_via: Replay['ended_via'] = 'MAX_TURNS';
  const turns: ReplayTurn[] = [];
  let turn_number = cutTurn + 1;
  for (const [index, answer] of answers.entries()) {
    const role = roleOfCall(index);
    const spoken = role === 'tutor' ? answer.replace(STOP_TOKENS, '') : answer;
    const stopped = spoken !== answer;
    const messages = spoken
      .split(MESSAGE_BREAK)
      .map((message) => message.trim())
      .filter(Boolean);
    const done = role === 'tutor' ? describeEvents(events[index]) : [];
    for (const text of done) turns.push({ turn_number, role, text, event: true });
    const isSilent = messages.length + done.length === 0 && !stopped;
    for (const text of isSilent ? ['...'] : messages) turns.push({ turn_number: turn_number++, role, text });
    if (stopped) {
      ended_via = answer.includes('[END]') ? 'END' : 'PROBLEM_CHANGE';
      break;
    }
  }
  return { turns, ended_via };
}
