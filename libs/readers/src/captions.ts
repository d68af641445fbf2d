import type { InputFile } from '@tutorgauge/domain';
import { decodeHTMLStrict } from 'entities/decode';
import { parseTimestamp } from 'subtitle';
import { keepSpeakers, labelled, looksLikeSpeaker, type Labelled } from './labels';
import { errorAt } from './place';
import { normalizeSpeaker, type TutorTest } from './roles';
import { isEvent, type Speech } from './speech';

const STAMP = String.raw`(?:\d{1,3}:)?\d{1,2}:\d{1,2}(?:[.,]\d{1,3})?`;
const TIMING = new RegExp(String.raw`^(${STAMP})\s{0,9}-->\s{0,9}(${STAMP})(?:\s|$)`);
const VOICE = /^<v(?:\.[\w.-]{1,80})?\s([^<>]{1,200})>(.*)$/s;
/** Only the formats' own tags: Zoom does not escape the `<` of `x<y`. */
const MARKUP =
  /<\/?(?:[vibuc]|ruby|rt|lang|font)(?:\.[\w.-]{1,80})?>|<(?:font|lang) [^<>]{1,200}>|<\d[\d:]{3,9}\.\d{3}>|\{\\an\d\}/g;

interface Cue {
  start: number;
  end: number;
  lines: string[];
}

export function hasCues(lines: string[]): boolean {
  return lines.some((line) => TIMING.test(line));
}

/** Teams writes milliseconds without padding, so `2.90` is 2.090 seconds, as the library reads it. */
function parseSeconds(stamp: string): number {
  return parseTimestamp(/[.,]/.test(stamp) ? stamp : `${stamp}.0`) / 1000;
}

/** The library's own parser refuses the cue ids that Teams writes, so the cues are found here. */
function parseCues(file: InputFile, lines: string[]): Cue[] {
  const cues: Cue[] = [];
  let inComment = false;
  for (const [at, line] of lines.entries()) {
    const [, start, end] = TIMING.exec(line) ?? [];
    const startsBlock = !lines[at - 1];
    if (start && end) cues.push({ start: parseSeconds(start), end: parseSeconds(end), lines: [] });
    else if (/^\d{1,3}:\d[\d:.,]*\s*-+>/.test(line)) {
      throw errorAt(file, { line: at + 1 }, 'the times of this cue are damaged. Write 00:01:02.000 --> 00:01:05.000.');
    }
    if (startsBlock || start) inComment = /^(NOTE|STYLE|REGION)(\s|$)/.test(line);
    const isCount = line === String(cues.length + 1);
    const isId = TIMING.test(lines[at + 1] ?? '')
      ? startsBlock || isCount
      : startsBlock && isCount && TIMING.test(lines[at + 2] ?? '') && cues.at(-1)?.lines.length !== 0;
    if (line && !start && !inComment && !isId) cues.at(-1)?.lines.push(line);
  }
  return cues.filter((cue) => cue.lines.length > 0);
}

const plain = (text: string): string => decodeHTMLStrict(text.replace(MARKUP, '')).trim();

function voiced(line: string): Labelled | undefined {
  const [, speaker, text = ''] = VOICE.exec(line) ?? [];
  return speaker === undefined ? undefined : { speaker: plain(speaker), text: plain(text) };
}

/** Each line of each cue, with the speaker that it names, by whichever convention the file follows. */
function splitCues(cues: Cue[], isNamedTutor: TutorTest): Speech[] {
  const lines = cues.flatMap((cue) =>
    cue.lines.flatMap((line) => line.split(/(?<=<\/v>)\s*(?=<v[ .])/)).map((line, at) => ({ ...cue, line, at })),
  );
  const firsts = cues.map((cue) => (cue.lines.length > 1 ? (cue.lines[0] ?? '') : ''));
  const nameLines = firsts.filter((line) => !line.includes(':') && looksLikeSpeaker(line, isNamedTutor)).length;
  let labels: (Labelled | undefined)[];
  if (lines.some(({ line }) => VOICE.test(line))) labels = lines.map(({ line }) => voiced(line));
  else if (nameLines > 0 && nameLines >= 0.3 * cues.length && !firsts.some(labelled)) {
    // Teams' Word layout: the name has the cue's first line to itself.
    labels = lines.map(({ line, at, lines }) =>
      at === 0 && lines.length > 1 ? { speaker: line, text: '' } : undefined,
    );
  } else {
    const candidates = lines.map(({ line }) => labelled(plain(line)));
    labels = keepSpeakers(candidates, isNamedTutor);
  }
  return lines.map(({ line, start, end }, at) => ({ speaker: '', text: plain(line), ...labels[at], start, end }));
}

/** Joins a speaker's consecutive cues. A cue that names nobody continues the speaker before it. */
export function mergeCues(pieces: Speech[]): Speech[] {
  const merged: Speech[] = [];
  let speaker = pieces.find((piece) => piece.speaker)?.speaker ?? '';
  for (const piece of pieces) {
    speaker = piece.speaker || speaker;
    const last = merged.at(-1);
    if (!piece.text) continue;
    if (!piece.speaker && isEvent(piece.text)) merged.push(piece);
    else if (last && normalizeSpeaker(last.speaker) === normalizeSpeaker(speaker)) {
      last.text += ` ${piece.text}`;
      last.end = piece.end;
    } else merged.push({ ...piece, speaker });
  }
  return merged;
}

/** WebVTT, SRT and Teams' older Word layout. Empty if the cues name no speakers. */
export function parseCaptions(file: InputFile, lines: string[], isNamedTutor: TutorTest): Speech[] {
  const pieces = splitCues(parseCues(file, lines), isNamedTutor);
  const first = pieces.findIndex(({ speaker }) => speaker);
  // If labels are rare and first appear late, the captions name no speakers, and the colons are part of the speech.
  const stray = first > 5 && pieces.filter(({ speaker }) => speaker).length < 0.05 * pieces.length;
  return first < 0 || stray ? [] : mergeCues(pieces);
}
