import { z } from 'zod';
import { MomentTurn } from './moment';
import { numberAfter, type Utterance } from './turns';

export const Replay = z.object({
  turns: z.array(MomentTurn),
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
export function buildReplay(answers: string[], cutTurn: number): Replay {
  let ended_via: Replay['ended_via'] = 'MAX_TURNS';
  const utterances: Utterance[] = [];
  for (const [index, answer] of answers.entries()) {
    const role = roleOfCall(index);
    const spoken = role === 'tutor' ? answer.replace(STOP_TOKENS, '') : answer;
    const stopped = spoken !== answer;
    const messages = spoken
      .split(MESSAGE_BREAK)
      .map((message) => message.trim())
      .filter(Boolean);
    for (const text of messages.length > 0 || stopped ? messages : ['...']) utterances.push({ role, text });
    if (stopped) {
      ended_via = answer.includes('[END]') ? 'END' : 'PROBLEM_CHANGE';
      break;
    }
  }
  return { turns: numberAfter(cutTurn, utterances), ended_via };
}
