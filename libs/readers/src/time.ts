import { orderShownBy, timeParser, type DateOrder, type ParsedTime } from './dates';

/** `1:02`, `01:02:03.5` or `9:05 PM`, for use inside a pattern. */
export const CLOCK = String.raw`\d{1,3}:\d{1,2}(?::\d{1,2})?(?:[.,]\d{1,9})?(?:\s?[AaPp][Mm])?`;

const ONLY_CLOCK = new RegExp(`^${CLOCK}$`);
const CLOCK_AFTER_DATE = new RegExp(String.raw`\d,?\s(${CLOCK})`);

export const isClock = (text: string): boolean => ONLY_CLOCK.test(text);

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
function parseTime(cell: string | undefined, parseDate: (text: string) => ParsedTime): Time | undefined {
  if (!cell || cell.length > 60) return undefined;
  const text = cell.replace(/^[[(]|[\])]$/g, '');
  if (ONLY_CLOCK.test(text)) return { seconds: secondsOfClock(text), dated: false };
  if (/^\d+([.,]\d+)? ?(s|secs?|seconds)?$/.test(text)) {
    const number = parseFloat(text.replace(',', '.'));
    // No session lasts years: these are Unix times.
    const time = number > 1e8 ? parseDate(String(number)) : undefined;
    return { seconds: typeof time === 'number' ? time / 1000 : number, dated: number > 1e8 };
  }
  if (/^\d{4}-\d\d-\d\d[T ]\d\d:/.test(text)) {
    const time = Date.parse(/(Z|UTC|[+-]\d\d(:?\d\d)?)$/.test(text) ? text : `${text}Z`);
    if (!Number.isNaN(time)) return { seconds: time / 1000, dated: true };
  }
  const time = text.includes(':') ? parseDate(text) : undefined;
  if (typeof time === 'number') return { seconds: time / 1000, dated: true };
  const clock = CLOCK_AFTER_DATE.exec(text)?.[1];
  return clock === undefined ? undefined : { seconds: secondsOfClock(clock, true), dated: true };
}

/** Dated times count from the session's first, so that no absolute date is kept. */
export function computeOffset(time: Time | undefined, first: Time | undefined): number | null {
  if (!time?.dated) return time?.seconds ?? null;
  const seconds = time.seconds - (first?.seconds ?? time.seconds);
  // Only the clock of a date in an unknown spelling is read, so it starts again at midnight.
  return Math.round((seconds < -43_200 && time.seconds < 86_400 ? seconds + 86_400 : seconds) * 1000) / 1000;
}

/** When a conversation began, in milliseconds since 1970; or a date that has two readings; or null if none is given. */
export type Start = number | { ambiguous: string } | null;

interface TimeCells {
  start?: string;
  date?: string;
}

/** A spreadsheet's count of days, from 1982 on, which it saves when a cell has lost its date format. */
const SERIAL_DAY = /^[3-7]\d{4}(?:[.,]\d+)?$/;

/** Under `timestamp`, such numbers could be seconds. They are days if the whole conversation would last under one. */
function areSerialDays(times: string[]): boolean {
  if (!times.every((time) => SERIAL_DAY.test(time))) return false;
  const [first = 0, ...others] = times.map((time) => parseFloat(time.replace(',', '.')));
  return others.some((day) => day !== first) && others.every((day) => Math.abs(day - first) < 1);
}

const parsers = { dmy: timeParser('dmy'), mdy: timeParser('mdy'), unknown: timeParser() };

/** Reads one conversation's times. */
export class Clock {
  private readonly order: DateOrder | undefined;
  private readonly startsAreDays: boolean;
  private readonly parse: (text: string) => ParsedTime;

  constructor(asked: DateOrder | undefined, dates: string[]) {
    this.order = dates.reduce<DateOrder | undefined>((order, date) => order ?? orderShownBy(date), undefined) ?? asked;
    this.startsAreDays = areSerialDays(dates);
    const span = (order: DateOrder): number =>
      Math.abs(Number(parsers[order](dates.at(-1) ?? '')) - Number(parsers[order](dates[0] ?? '')));
    // Where no date shows its order, the gaps between turns are taken from the reading that makes them shorter.
    this.parse = parsers[this.order ?? (span('mdy') < span('dmy') ? 'mdy' : 'dmy')];
  }

  read(cells: TimeCells): Time | undefined {
    const { start, date } = this.spellOutDays(cells);
    const time = parseTime(start || date, this.parse);
    // A small number under `day` is no offset into the session.
    return start || time?.dated ? time : undefined;
  }

  /** The earliest date. Unlike a gap, it is never guessed. */
  findStart(all: TimeCells[]): Start {
    let earliest = Infinity;
    for (const cells of all) {
      const { start, date } = this.spellOutDays(cells);
      for (const text of [start, date]) {
        // A small number is a count of seconds.
        if (!text || ONLY_CLOCK.test(text) || /^\d{1,7}(?:[.,]\d+)?$/.test(text)) continue;
        const time = parsers[this.order ?? orderShownBy(text) ?? 'unknown'](text);
        if (time === 'ambiguous') return { ambiguous: text };
        if (typeof time !== 'number') continue;
        earliest = Math.min(earliest, time);
        break;
      }
    }
    return earliest === Infinity ? null : earliest;
  }

  private spellOutDays({ start, date }: TimeCells): TimeCells {
    const spell = (text: string | undefined): string | undefined => {
      const time = text && SERIAL_DAY.test(text) && this.parse(text);
      return typeof time === 'number' ? new Date(time).toISOString().slice(0, text?.length === 5 ? 10 : 19) : text;
    };
    return { start: this.startsAreDays ? spell(start) : start, date: spell(date) };
  }
}

/**
 * Oldest first. A database may export the newest first, and then those of one second are the wrong way round too. Times
 * with no date are only turned round, since captions overlap and a clock starts again at midnight.
 */
export function inTimeOrder<T>(items: T[], getTime: (item: T) => Time | undefined): T[] {
  const timed = items.map((item) => ({ item, time: getTime(item), seconds: 0 }));
  const times = timed.flatMap(({ time }) => time ?? []);
  const steps = times.slice(1).map(({ seconds }, at) => seconds - (times[at]?.seconds ?? 0));
  const [falls, rises] = [steps.filter((step) => step < 0), steps.filter((step) => step > 0)];
  if (falls.length === 0) return items;
  if (!times.every(({ dated, seconds }) => dated && seconds > 86_400)) {
    return rises.length === 0 && falls.every((step) => step > -39_600) ? items.toReversed() : items;
  }
  if (falls.length > rises.length) timed.reverse();
  // What has no time stays behind its neighbour.
  for (const [at, each] of timed.entries()) each.seconds = each.time?.seconds ?? timed[at - 1]?.seconds ?? 0;
  return timed.sort((a, b) => a.seconds - b.seconds).map(({ item }) => item);
}
