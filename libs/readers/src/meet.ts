import { labelled } from './labels';

/** `00:05:00` on a line of its own, which Markdown makes a heading with an anchor. */
const TIME_MARK = /^(?:#{1,6} )?\**(\d{1,2}:\d\d:\d\d)\**(?: \{#[^{}]{1,40}\})?$/;
const ENDING = /^[#* ]{0,9}(?:Transcription|Meeting) ended after \d/;
const DISCLAIMER = /^[*_]{0,2}This editable transcript was computer generated/;
const HEADING = /transcript[*\s]{0,4}(?:\{#[^{}]{1,200}\})?$/i;

/**
 * Google Meet's lines with each time put before the turn that follows it, as `[00:05:00] Name: text`, and without the
 * footer and the notes above. Undefined for other text.
 */
export function splitMeet(lines: string[]): { title: string[]; body: string[] } | undefined {
  const marks = lines.map((line) => TIME_MARK.exec(line)?.[1]);
  const firstMark = marks.findIndex(Boolean);
  const beforeTurns = marks.filter((mark, at) => mark && labelled(lines[at + 1] ?? '')).length;
  const signed = lines.some((line) => ENDING.test(line) || DISCLAIMER.test(line));
  if (!signed && (beforeTurns === 0 || beforeTurns * 2 < marks.filter(Boolean).length)) return undefined;
  // Without Meet's own words, one time below a turn may be something that was said.
  if (!signed && beforeTurns === 1 && lines.slice(0, firstMark).some(labelled)) return undefined;

  // In any language, the footer starts with a sentence that ends in the meeting's length.
  const isEnding = (line: string, at: number): boolean =>
    ENDING.test(line) || (at >= lines.length - 4 && !marks[at] && /^[^:]{9,80} \d\d:\d\d:\d\d[^:]{0,20}$/.test(line));
  const ending = lines.findIndex(isEnding);
  const heading = lines.findLastIndex(
    (line, at) => (firstMark < 0 || at < firstMark) && HEADING.test(line) && (at === firstMark - 1 || !labelled(line)),
  );
  const markdown = lines.some((line) => /^\*\*[^*]{1,80}(?::\*\*|\*\*:)/.test(line));
  const body: string[] = [];
  let time: string | undefined;
  for (let at = heading + 1; at < (ending < 0 ? lines.length : ending); at++) {
    const line = markdown ? (lines[at] ?? '').replace(/\\([!-/:-@[-`{-~])/g, '$1') : (lines[at] ?? '');
    if (marks[at]) time = marks[at];
    else if (DISCLAIMER.test(line) || line === '&nbsp;') continue;
    else if (time && labelled(line)) {
      body.push(`[${time}] ${line}`);
      time = undefined;
    } else body.push(line);
  }
  return { title: lines.slice(0, heading + 1), body };
}
