import { InputError } from '@tutorgauge/domain';
import type { Moment } from './moment';
import type { Replay } from './replay';
import { isScreenEvent, mergeRuns, numberAfter, type Utterance } from './turns';

/** The real continuation, without the turns that are only notes in brackets, such as `[PAUSE: 6 seconds]`. */
function realTurns(moment: Moment): Utterance[] {
  const [, ...parts] = moment.student.reference.split(/^Turn \d+\. (TUTOR|STUDENT):/m);
  const turns: Utterance[] = [];
  for (let index = 0; index < parts.length; index += 2) {
    const text = parts[index + 1]?.trim() ?? '';
    if (text.replace(/\[[^[\]]*\]/g, '').trim()) {
      turns.push({ role: parts[index] === 'TUTOR' ? 'tutor' : 'student', text });
    }
  }
  return turns;
}

/** What the real tutor and student did next, cut to the length of a replay. */
export function humanReplay(moment: Moment, maxTurns: number): Replay {
  const turns = mergeRuns(realTurns(moment));
  if (turns[0]?.role === 'student') turns.shift();
  if (turns.length === 0) {
    throw new InputError(
      "This moment's student.reference has no tutor turn, so there is no human tutor to score. " +
        'Use moments whose session goes on after the cut.',
    );
  }
  return {
    turns: numberAfter(moment.provenance.cut_turn, turns.slice(0, maxTurns)),
    ended_via: turns.length < maxTurns ? 'END' : 'MAX_TURNS',
  };
}

/** What the real student said on their turn of this index after the cut, as a model would have answered it. */
export function realStudentAnswer(moment: Moment, index: number): string {
  const speech = realTurns(moment).filter((turn) => !isScreenEvent(turn));
  return mergeRuns(speech, ' [NEW_MESSAGE] ').filter(({ role }) => role === 'student')[index]?.text ?? 'ok';
}
