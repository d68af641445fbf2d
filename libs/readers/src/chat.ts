import { mergeCues } from './captions';
import type { Fail } from './fields';
import { keepSpeakers, labelled, looksLikeSpeaker } from './labels';
import { LIMITS } from './limits';
import { splitMeet } from './meet';
import type { TutorTest } from './roles';
import { isEvent, type Chat, type Speech } from './speech';
import { parseTeamsPage } from './teams-page';
import { CLOCK, isClock, secondsOfClock } from './time';
import { parseWhatsApp } from './whatsapp';

/** For each line, the turn that it opens in one layout. */
type Openings = (Speech | undefined)[];

const TIMED = new RegExp(
  String.raw`^[[(]?(?:(\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}),? )?(${CLOCK})(?: ?(?:-->|-) ?${CLOCK})?[\])]?\s+(?:- )?(\S.*)$`,
  's',
);
const ZOOM_FROM = /^From\s+(\S.{0,120}?)(?:\s{1,4}to\s{1,4}[^:]{1,160})?\s{0,4}:(.*)$/is;
const TIME_AFTER_NAME = new RegExp(String.raw`^([^:]{1,80})[[(](${CLOCK})[\])](:.*)$`, 's');
const HEADING = new RegExp(String.raw`^(\S[^:]{0,79}?)(\s{1,20})\(?(${CLOCK})\)?$`);
/** As scripts print a recogniser's segments: `[0.50s - 3.20s] SPEAKER_00: text`. */
const IN_SECONDS = /^\[ ?(\d{1,6}\.\d{1,9})s? ?(?:-{1,2}>|[-–]) ?\d{1,6}\.\d{1,9}s? ?\]\s+(\S.*)$/s;
const CREDIT = /^Transcribed by (https?:\/\/)?otter\.ai\/?$|^.{1,80} (started|stopped) transcription$/i;

/** Zoom's chat, from the cloud or saved locally, and any log whose messages start with a time. */
function timedOpenings(lines: string[], isNamedTutor: TutorTest): Openings {
  return lines.map((line) => {
    const [, seconds, words = ''] = IN_SECONDS.exec(line) ?? [];
    const segment = labelled(words);
    if (segment) return { ...segment, start: Number(seconds) };
    const [, date, clock, rest = ''] = TIMED.exec(line) ?? [];
    if (clock === undefined) return undefined;
    const [, from, text = ''] = ZOOM_FROM.exec(rest) ?? [];
    const said = from === undefined ? labelled(rest) : { speaker: from.trim(), text: text.trim() };
    // `3:4 is the same as: 6:8` has this shape too, but not a full clock.
    const sure = /^[[(]|^\S*\d:\d\d:\d\d/.test(line) || from !== undefined;
    if (!said || !(sure || looksLikeSpeaker(said.speaker, isNamedTutor))) return undefined;
    return { ...said, start: secondsOfClock(clock, date !== undefined), when: date && `${date} ${clock}` };
  });
}

/** Otter, Teams' newer Word layout and Zoom's saved captions: a name and a time, with the words below. */
function headedOpenings(lines: string[], isNamedTutor: TutorTest): Openings {
  return lines.map((line) => {
    const [, name, gap, clock] = HEADING.exec(line) ?? [];
    if (name === undefined || clock === undefined || (/\d{4},?$/.test(name) && /m$/i.test(clock))) return undefined;
    const bracketed = /^\[(.+)\]$/.exec(name)?.[1];
    // With only one space before the time, the line may be a sentence that ends in a time, and not a heading.
    if (gap === ' ' && !bracketed && !looksLikeSpeaker(name, isNamedTutor)) return undefined;
    return { speaker: bracketed ?? name, text: '', start: secondsOfClock(clock) };
  });
}

/** `Name: text`, also as `Name (1:02): text` and TutorMoments' `Turn 7. TUTOR: text`. */
function plainOpenings(lines: string[], isNamedTutor: TutorTest): Openings {
  const candidates = lines.map((line): Speech | undefined => {
    const [, number, rest = line] = /^Turn (\d{1,9})\.\s+(\S.*)$/s.exec(line) ?? [];
    const [, name, clock, after = ''] = TIME_AFTER_NAME.exec(rest) ?? [];
    const said = labelled(name === undefined ? rest : name + after);
    if (!said) return undefined;
    const start = clock === undefined ? null : secondsOfClock(clock);
    if (number === undefined) return { ...said, start };
    return { ...said, start, number: Number(number) };
  });
  return keepSpeakers(candidates, isNamedTutor);
}

/** Google Meet gives the time of only some turns. */
function meetOpenings(lines: string[], isNamedTutor: TutorTest): Openings {
  const candidates = lines.map((line): Speech | undefined => {
    const [, clock, rest = line] = /^\[(\d+:\d\d:\d\d)\] (.*)$/s.exec(line) ?? [];
    const said = labelled(rest);
    return said && { ...said, start: clock === undefined ? null : secondsOfClock(clock) };
  });
  return keepSpeakers(candidates, isNamedTutor);
}

/** Puts a name and the time below it on one line, where that is how most turns start. */
function joinHeadings(lines: string[], isNamedTutor: TutorTest): string[] {
  const named = lines.map(
    (line, at) => isClock(lines[at + 1] ?? '') && !line.includes(':') && looksLikeSpeaker(line, isNamedTutor),
  );
  if (named.filter(Boolean).length <= Math.max(1, lines.filter((line) => !isClock(line) && labelled(line)).length))
    return lines;
  return lines.flatMap((line, at) => (named[at] ? `${line}  ${lines[at + 1]}` : named[at - 1] ? [] : line));
}

/** The layout that opens a turn first, among those that fit more than a stray line. */
function likeliest(layouts: Openings[]): Openings | undefined {
  const fits = layouts.map((openings) => ({ openings, count: openings.filter(Boolean).length }));
  const most = Math.max(...fits.map(({ count }) => count));
  return fits
    .filter(({ count }) => count > 0 && count >= most / 3)
    .sort((a, b) => a.openings.findIndex(Boolean) - b.openings.findIndex(Boolean))[0]?.openings;
}

/** Text in which a line opens a turn and the lines below continue it. It has no speeches if no line names a speaker. */
export function parseChat(allLines: string[], isNamedTutor: TutorTest, fail: Fail): Chat {
  const filled = allLines.filter((line) => line && !CREDIT.test(line));
  const exported = parseWhatsApp(filled) ?? parseTeamsPage(filled, isNamedTutor);
  if (exported) return exported;
  const meet = splitMeet(filled);
  const lines = meet?.body ?? joinHeadings(filled, isNamedTutor);
  const layouts = meet ? [meetOpenings] : [timedOpenings, headedOpenings, plainOpenings];
  const openings = likeliest(layouts.map((find) => find(lines, isNamedTutor)));
  if (!openings) return { speeches: [], title: [] };
  const first = openings.findIndex(Boolean);
  if (first > LIMITS.rowsAboveHeader) {
    throw fail(`its first ${first} lines name no speaker. Delete them, or start each with "Name:".`);
  }
  const speeches: Speech[] = [];
  let open: Speech | undefined;
  for (const [at, line] of lines.entries()) {
    const opening = openings[at];
    if (opening) speeches.push((open = opening));
    else if (isEvent(line)) speeches.push({ speaker: '', text: line });
    else if (open) open.text += open.text ? `\n${line}` : line;
  }
  // Zoom's saved captions, headed `[Name] 10:02:03`, are cues.
  const areCues = /^\[[^\d\]][^\]]*\]\s+\(?\d+:/.test(lines[first] ?? '');
  return {
    speeches: areCues ? mergeCues(speeches) : speeches,
    title: [...(meet?.title ?? []), ...lines.slice(0, first)],
  };
}
