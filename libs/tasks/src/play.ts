import { isBuiltin, type Play, type PlannedCell, type Protocol, type Scene, type Turn } from '@tutorgauge/domain';

export function startPlay(scene: Scene, { tutor, mode }: PlannedCell, answers: string[] = []): Play {
  return { ...scene, mode, builtinTutor: isBuiltin(tutor) ? tutor.id : undefined, answers };
}

/**
 * The replay loop, which a run, a latency probe and a dry run all use. `answer` gives what a turn's player says, or
 * undefined to stop before that turn; `index` counts the answers from 0.
 */
export async function playTurns(
  protocol: Protocol,
  play: Play,
  answer: (turn: Turn, index: number) => Promise<string | undefined> | string,
): Promise<{ replay: unknown } | Turn> {
  const answers = [...play.answers];
  for (;;) {
    const next = protocol.next({ ...play, answers });
    const text = 'replay' in next ? undefined : await answer(next, answers.length);
    if (text === undefined) return next;
    answers.push(text);
  }
}
