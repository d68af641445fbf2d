import { stripVTControlCharacters } from 'node:util';
import type { InputFile } from '@tutorgauge/domain';
import { hasCues, parseCaptions } from './captions';
import { parseChat } from './chat';
import type { DateOrder } from './dates';
import { LIMITS } from './limits';
import { errorAt } from './place';
import type { TutorTest } from './roles';
import { buildTranscript, type Chat, type Reading } from './speech';
import { Clock, computeOffset } from './time';

/** Names can be set off in more ways than can be recognised, so this does not say that the file has none. */
const NO_TURNS =
  'its layout is not one that can be read: no turn starts with "Name:", or with a name and a time. ' +
  'Start each turn with "Name:", or export the transcript with speakers (in Zoom, the audio transcript).';

/** A log that was saved from a terminal has colour codes, and a fixed-width export pads with NUL. */
const tidy = (line: string): string =>
  stripVTControlCharacters(line).replaceAll('\0', '').replaceAll('\u00a0', ' ').trim();

function splitLines(file: InputFile, text: string): string[] {
  const lines = text.split('\n', LIMITS.textLines + 1).map(tidy);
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
  if (speeches.length === 0) throw errorAt(file, undefined, NO_TURNS);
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
