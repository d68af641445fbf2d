import type { InputFile } from '@tutorgauge/domain';
import { hasCues, parseCaptions } from './captions';
import { parseChat } from './chat';
import type { DateOrder } from './dates';
import { LIMITS } from './limits';
import { errorAt } from './place';
import { roleOfLabel, type TutorTest } from './roles';
import { buildTranscript, type Chat, type Reading } from './speech';
import { Clock, computeOffset } from './time';

/** A line that starts as a name does when some other layout sets it off: `Ana - `, `<Ana>`, `Ana Ruiz` alone. */
const SET_OFF = /^[-*#<>| \d:.,[\]()]{0,40}(\p{L}[\p{L}\p{N}_. ]{0,40}?)(?:\s?[\]>)|\t*]|\s[-–—(]|\s\d|$)/u;

function describeRefusal(lines: string[], isNamedTutor: TutorTest): string {
  const names = lines.flatMap((line) => SET_OFF.exec(line)?.[1] ?? []);
  const likely = names.filter((name) => /^\p{Lu}[^\s.]+(?: \p{Lu}\S*){0,2}$/u.test(name) && name !== 'WEBVTT');
  if (likely.length > 1 || names.some((name) => isNamedTutor(name) || roleOfLabel(name))) {
    return 'its layout is not one that can be read: no turn starts with "Name:", or with a name and a time. Start each turn with "Name:".';
  }
  const remedy = 'Export the transcript with names (in Zoom, the audio transcript), or start each turn with "Name:".';
  return `it names no speakers, so tutor and student cannot be told apart. ${remedy}`;
}

function splitLines(file: InputFile, text: string): string[] {
  const lines = text.split('\n', LIMITS.textLines + 1).map((line) => line.replaceAll('\u00a0', ' ').trim());
  if (lines.length > LIMITS.textLines || lines.some((line) => line.length > LIMITS.recordCharacters)) {
    const [count, length] = [LIMITS.textLines, LIMITS.recordCharacters].map((limit) => limit.toLocaleString('en'));
    const problem = `it is past the limit of ${count} lines, or ${length} characters to a line. Split it.`;
    throw errorAt(file, undefined, problem);
  }
  if (!lines.some(Boolean)) throw errorAt(file, undefined, 'it is empty. Leave it out.');
  return lines;
}

/** Captions, a chat log or a document: one transcript. */
export function readTextTranscript(
  file: InputFile,
  id: string,
  text: string,
  isNamedTutor: TutorTest,
  order: DateOrder | undefined,
): Reading {
  const lines = splitLines(file, text);
  const { speeches, title }: Chat = hasCues(lines)
    ? { speeches: parseCaptions(file, lines, isNamedTutor), title: [] }
    : parseChat(lines, isNamedTutor, (problem) => errorAt(file, undefined, problem));
  if (speeches.length === 0) throw errorAt(file, undefined, describeRefusal(lines, isNamedTutor));
  const dates = speeches.flatMap(({ when }) => when ?? []);
  const clock = new Clock(order, dates);
  const first = clock.read({ start: dates[0] });
  for (const speech of speeches) speech.start ??= computeOffset(clock.read({ start: speech.when }), first);
  const titled = title
    .map((line) => line.replace(/^[#* ]*(?:Date:\**)?\s*|\*{1,3}$/gi, ''))
    .filter((line) => /\D/.test(line));
  return {
    transcript: buildTranscript(file, id, speeches, isNamedTutor),
    started: clock.findStart(
      (dates.length > 0 ? dates : titled.slice(-LIMITS.rowsAboveHeader)).map((date) => ({ date })),
    ),
    answer: null,
    fields: {},
  };
}
