import { SCREEN_EVENT_TYPES, WITHHELD_EVENT_TYPES, type Transcript } from '@tutorgauge/domain';
import type { MomentTurn } from '@tutorgauge/tasks/moments';

function textOfEvent({ type, label, content }: Transcript['enrichments'][number]): string {
  // Moments have only TutorMoments' types, so an image is `[OTHER: image]`.
  if (!SCREEN_EVENT_TYPES.includes(type)) [type, label] = ['other', type];
  return `[${type.toUpperCase()}${label ? `: ${label}` : ''}]${content ? ` ${content}` : ''}`;
}

/** A line of speech that looks like the start of a turn is indented, or the reference would read it as one. */
function inert(text: string): string {
  return text.replace(/(?<=[\n\r\u2028\u2029])(?=Turn \d+\. (?:TUTOR|STUDENT):)/g, ' ');
}

/**
 * The session as moments write it: an event is a tutor's row with the number of the next turn, or else the last. A
 * moment is shown to the tutor and the simulated student, so it has no event that can hold the answer.
 */
export function toRows({ turns, enrichments }: Transcript): MomentTurn[] {
  const due = ({ before_turn }: { before_turn: number | null }): number => before_turn ?? Number.MAX_SAFE_INTEGER;
  const events = enrichments
    .filter(({ type }) => !WITHHELD_EVENT_TYPES.includes(type))
    .toSorted((a, b) => due(a) - due(b));
  const rows: MomentTurn[] = [];
  let placed = 0;
  function placeEvents(until: number, turn_number: number): void {
    for (let event = events[placed]; event && due(event) <= until; event = events[++placed]) {
      rows.push({ turn_number, role: 'tutor', text: inert(textOfEvent(event)) });
    }
  }
  for (const { turn_number, role, text } of turns.toSorted((a, b) => a.turn_number - b.turn_number)) {
    placeEvents(turn_number, turn_number);
    rows.push({ turn_number, role: role === 'Tutor' ? 'tutor' : 'student', text: inert(text) });
  }
  const last = rows.at(-1);
  if (last) placeEvents(Infinity, last.turn_number);
  return rows;
}
