import { isBuiltin } from '@tutorgauge/domain';
import type { Answer, Play, PlannedCell, Protocol, Scene, Turn } from '@tutorgauge/domain';

type Reply = Pick<Answer, 'text' | 'events'>;

function extend(play: Play, replies: Reply[]): Play {
  return {
    ...play,
    answers: [...play.answers, ...replies.map(({ text }) => text)],
    events: [
      ...play.answers.map((_, index) => play.events?.[index] ?? []),
      ...replies.map(({ events = [] }) => events),
    ],
  };
}

export function startPlay(scene: Scene, { tutor, mode }: PlannedCell, replies: Reply[] = []): Play {
  return extend({ ...scene, mode, builtinTutor: isBuiltin(tutor) ? tutor.id : undefined, answers: [] }, replies);
}

/**
 * The replay loop, which a run, a latency probe and a dry run all use. `answer` gives what a turn's player says, or
 * undefined to stop before that turn; `index` counts the answers from 0.
 */
export async function playTurns(
  protocol: Protocol,
  start: Play,
  answer: (turn: Turn, index: number) => Promise<Reply | undefined> | string,
): Promise<{ replay: unknown } | Turn> {
  for (let play = start; ;) {
    const next = protocol.next(play);
    const reply = 'replay' in next ? undefined : await answer(next, play.answers.length);
    if (reply === undefined) return next;
    play = extend(play, [typeof reply === 'string' ? { text: reply } : reply]);
  }
}
