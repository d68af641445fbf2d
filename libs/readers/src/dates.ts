import type { BuildOptions } from '@tutorgauge/domain';
import { LRUCache } from 'lru-cache';
import { DateTime } from 'luxon';

export type DateOrder = NonNullable<BuildOptions['date_order']>;

/** Milliseconds since 1970; or why there are none. `ambiguous` needs a date order, and `conflict` breaks it. */
export type ParsedTime = number | 'invalid' | 'ambiguous' | 'conflict';

const DAY = 86_400_000;
const EXCEL_EPOCH = Date.UTC(1899, 11, 30);
const EARLIEST = Date.UTC(1980, 0, 1);
const LATEST = Date.UTC(2100, 0, 1);
const MAX_LENGTH = 80;

const CLOCK =
  /(?:T|,? +(?:at )?)(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)? *(?:([ap])\.?m\.?)? *(?:Z|UTC|GMT)? *(?:([+-])(\d\d?):?(\d\d)?)?(?: \([^()]*\))?$/i;
const YEAR_FIRST = /^(\d{4})[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)日?$/;
const YEAR_LAST = /^(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d)(?![\d/.-])/;
const COMPACT = /^((?:19|20)\d\d)(\d\d)(\d\d)(?:T?(\d\d)(\d\d)(\d\d)?Z?)?$/;
const WORDED = ['d MMM yyyy', 'd MMMM yyyy', 'MMM d yyyy', 'MMMM d yyyy', 'd MMM yy', 'yyyy MMM d'];

/** The order that a date such as 25/03/2024 proves. */
export function orderShownBy(text: string): DateOrder | undefined {
  const [, first, second] = YEAR_LAST.exec(text) ?? [];
  return Number(first) > 12 ? 'dmy' : Number(second) > 12 ? 'mdy' : undefined;
}

function midnight(year: string, month: string, day: string): ParsedTime {
  const date = DateTime.utc(Number(year.padStart(4, '20')), Number(month), Number(day));
  return date.isValid ? date.toMillis() : 'invalid';
}

function parseDate(text: string, order: DateOrder | undefined): ParsedTime {
  const [, year, month = '', day = ''] = YEAR_FIRST.exec(text) ?? [];
  if (year) return midnight(year, month, day);
  const [whole, first = '', second = '', last = ''] = YEAR_LAST.exec(text) ?? [];
  if (whole === text) {
    const shown = orderShownBy(text);
    if (shown && order && shown !== order) return 'conflict';
    if (!shown && !order && Number(first) !== Number(second)) return 'ambiguous';
    return (shown ?? order) === 'dmy' ? midnight(last, second, first) : midnight(last, first, second);
  }
  const words = text
    .replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i, '')
    .replace(/(?<=\d)(st|nd|rd|th)\b|(?<=\bsep)t\b/gi, '')
    .replace(/[-,./ ]+/g, ' ');
  const dates = WORDED.map((format) => DateTime.fromFormat(words, format, { zone: 'utc', locale: 'en-US' }));
  return dates.find((date) => date.isValid && date.year > 99)?.toMillis() ?? 'invalid';
}

/** A spreadsheet's serial days, or seconds, milli-, micro- or nanoseconds: the sizes do not overlap. */
function parseNumber(value: number): number {
  if (value < 1e5) return EXCEL_EPOCH + Math.round((value * DAY) / 1000) * 1000;
  if (value < 1e11) return value * 1000;
  return value / (value < 1e14 ? 1 : value < 1e17 ? 1e3 : 1e6);
}

function sinceMidnight(clock: RegExpExecArray): number {
  const [, hours, minutes, seconds = '0', fraction, half, sign, zoneHours, zoneMinutes = '0'] = clock;
  if (Number(hours) > (half ? 12 : 23) || Number(minutes) > 59 || Number(seconds) > 60) return NaN;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hours);
  const offset = sign ? (sign === '-' ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes)) : 0;
  const second = Number(seconds) + (fraction ? Number(`0.${fraction}`) : 0);
  return ((hour * 60 + Number(minutes) - offset) * 60 + second) * 1000;
}

/** Reads times as UTC unless they give an offset. A log has few distinct dates, so each is parsed once. */
export function timeParser(order?: DateOrder): (text: string) => ParsedTime {
  const dates = new LRUCache<string, ParsedTime>({ max: 20_000 });
  const parse = (text: string): ParsedTime => {
    if (COMPACT.test(text)) {
      const [, year, month, day, hour = '0', minute = '00', second = '00'] = COMPACT.exec(text) ?? [];
      return parse(`${year}-${month}-${day} ${hour}:${minute}:${second}`);
    }
    if (/^\d+([.,]\d+)?$/.test(text)) return parseNumber(Number(text.replace(',', '.')));
    const clock = CLOCK.exec(text);
    const written = clock ? text.slice(0, clock.index) : text;
    let date = dates.get(written);
    if (date === undefined) dates.set(written, (date = parseDate(written, order)));
    return typeof date === 'number' && clock ? date + sinceMidnight(clock) : date;
  };
  return (text) => {
    if (text.length > MAX_LENGTH) return 'invalid';
    const time = parse(/[^ -~]/.test(text) ? text.normalize('NFKC') : text);
    return typeof time === 'number' && !(time >= EARLIEST && time < LATEST) ? 'invalid' : time;
  };
}
