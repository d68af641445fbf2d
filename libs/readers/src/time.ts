/** `1:02`, `01:02:03.5` or `9:05 PM`, for use inside a pattern. */
export const CLOCK = String.raw`\d{1,3}:\d{1,2}(?::\d{1,2})?(?:[.,]\d{1,9})?(?:\s?[AaPp][Mm])?`;

const ONLY_CLOCK = new RegExp(`^${CLOCK}$`);
const CLOCK_AFTER_DATE = new RegExp(String.raw`\d,?\s(${CLOCK})`);

/** Two parts are minutes and seconds, unless the clock is known to be a time of day. */
export function secondsOfClock(clock: string, ofDay = false): number {
  const half = /[ap](?=m)/i.exec(clock)?.[0].toLowerCase();
  const parts = clock.replace(',', '.').split(':').map(parseFloat);
  if (parts.length === 2 && (ofDay || half)) parts.push(0);
  if (half) parts[0] = ((parts[0] ?? 0) % 12) + (half === 'p' ? 12 : 0);
  return Math.round(parts.reduce((sum, part) => sum * 60 + part) * 1000) / 1000;
}

export interface Time {
  seconds: number;
  /** A point in the calendar, not an offset into the session. */
  dated: boolean;
}

/** A table's time cell, or undefined if it holds no time. */
export function parseTime(cell: string | undefined): Time | undefined {
  if (!cell || cell.length > 60) return undefined;
  const text = cell.replace(/^[[(]|[\])]$/g, '');
  if (ONLY_CLOCK.test(text)) return { seconds: secondsOfClock(text), dated: false };
  if (/^\d+([.,]\d+)? ?(s|secs?|seconds)?$/.test(text)) {
    const number = parseFloat(text.replace(',', '.'));
    // No session lasts years: these are Unix times, in seconds or milliseconds.
    return { seconds: number > 1e11 ? number / 1000 : number, dated: number > 1e8 };
  }
  if (/^\d{4}-\d\d-\d\d[T ]\d\d:/.test(text)) {
    const time = Date.parse(/(Z|UTC|[+-]\d\d(:?\d\d)?)$/.test(text) ? text : `${text}Z`);
    if (!Number.isNaN(time)) return { seconds: time / 1000, dated: true };
  }
  const clock = CLOCK_AFTER_DATE.exec(text)?.[1];
  return clock === undefined ? undefined : { seconds: secondsOfClock(clock, true), dated: true };
}

/** Dated times count from the session's first, so that no absolute date is kept. */
export function computeOffset(time: Time | undefined, first: Time | undefined): number | null {
  if (!time?.dated) return time?.seconds ?? null;
  const seconds = time.seconds - (first?.seconds ?? time.seconds);
  // Only the clock of a date such as 01/02/2024 is read, so it starts again at midnight.
  return Math.round((seconds < -43_200 && time.seconds < 86_400 ? seconds + 86_400 : seconds) * 1000) / 1000;
}
