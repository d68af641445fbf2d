/** What the built-in parts need of a turn. */
export interface Turn {
  role: 'tutor' | 'student';
  text: string;
}

const SCREEN_EVENT = /^\[(?:PAUSE|SCREEN_[A-Z]+|PROBLEM_CHANGE|OTHER)[\]:]/;
const ADDRESSES_STUDENT = /\b(?:you|your|we|let['’]s)\b/i;

/**
 * The lines of a turn that somebody says. A screen event can run over several lines, but models imitate the tag and
 * then go on talking, so an event ends at a blank line or at a line that addresses the student.
 */
export function spokenLines(turn: Turn): string[] {
  const spoken: string[] = [];
  let inEvent = false;
  for (const line of turn.text.split('\n').map((raw) => raw.trim())) {
    if (SCREEN_EVENT.test(line)) inEvent = true;
    else if (line === '' || ADDRESSES_STUDENT.test(line)) inEvent = false;
    if (!inEvent && line !== '') spoken.push(line);
  }
  return spoken;
}
