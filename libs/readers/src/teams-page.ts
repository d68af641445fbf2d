import { labelled, looksLikeSpeaker } from './labels';
import type { TutorTest } from './roles';
import type { Chat, Speech } from './speech';
import { isClock } from './time';

const unit = (words: string): string => String.raw`(?:(\d{1,3}) (?:${words}) ?)?`;
/** As the page spells a time for screen readers. */
const SPELLED =
  unit('hours?|Stunden?|horas?|heures?') +
  unit('minutes?|Minuten?|minutos?') +
  unit('seconds?|Sekunden?|segundos?|secondes?');
const HEADING = new RegExp(String.raw`^([^:]{1,80}?) (?=\d)${SPELLED}$`);
const TIME_LINE = new RegExp(String.raw`^(?=\d)${SPELLED}(?:\d{1,2}:\d\d(?::\d\d)?)?$`);

function readHeading(line: string, isNamedTutor: TutorTest, shown: ReadonlySet<string>): Speech | undefined {
  const [, speaker, hours = 0, minutes = 0, seconds = 0] = HEADING.exec(line) ?? [];
  if (speaker === undefined || !(shown.has(speaker) || looksLikeSpeaker(speaker, isNamedTutor))) return undefined;
  return { speaker, text: '', start: Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds) };
}

/**
 * A transcript that was copied from Teams' page: `Name 1 minute 2 seconds` above the words. Where the speaker changes,
 * their initials, their name and the time come first, each on its own line. Undefined for other text.
 */
export function parseTeamsPage(lines: string[], isNamedTutor: TutorTest): Chat | undefined {
  const shown = new Set(lines.filter((_, at) => TIME_LINE.test(lines[at + 1] ?? '')));
  const openings = new Map<number, Speech>();
  const skipped = new Set<number>();
  for (const [at, line] of lines.entries()) {
    // The line below a heading is speech, even if it is "About 5 minutes".
    const heading =
      openings.has(at - 1) || at + 1 === lines.length ? undefined : readHeading(line, isNamedTutor, shown);
    if (!heading) continue;
    openings.set(at, heading);
    const name = at - (isClock(lines[at - 1] ?? '') ? 3 : 2);
    if (lines[name] !== heading.speaker || !TIME_LINE.test(lines[name + 1] ?? '')) continue;
    const hasInitials = /^\p{Lu}{1,3}$/u.test(lines[name - 1] ?? '') && !openings.has(name - 2);
    for (let above = hasInitials ? name - 1 : name; above < at; above++) skipped.add(above);
  }
  const isLabelled = (line: string): boolean => looksLikeSpeaker(labelled(line)?.speaker ?? '?', isNamedTutor);
  const [first] = openings.keys();
  if (first === undefined || openings.size <= lines.filter(isLabelled).length) return undefined;
  if (openings.size < lines.filter(isClock).length) return undefined;
  const speeches: Speech[] = [];
  for (const [at, line] of lines.entries()) {
    const [opening, open] = [openings.get(at), speeches.at(-1)];
    if (opening) speeches.push(opening);
    else if (open && !skipped.has(at)) open.text += open.text ? `\n${line}` : line;
  }
  return { speeches, title: lines.slice(0, first) };
}
