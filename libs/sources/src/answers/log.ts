/// <reference lib="es2024.string" />
import { crc32 } from 'node:zlib';
import { InputError } from '@tutorgauge/domain';
import { formatTimestamp, SECONDS_PER_DAY } from '@tutorgauge/tasks/longterm';
import { compact } from './id';

const MAX_ANSWERS = 50_000_000;
const MAX_NAMES = 2_000_000;
const OWN_ANSWER_CHARACTERS = 500;
const BLOCK_BITS = 16;
const BLOCK = 1 << BLOCK_BITS;

/** Grows a block at a time, so that nothing is copied. A block of zeros is never made. */
class Column {
  private readonly blocks: (Uint32Array | Float64Array)[] = [];

  constructor(private readonly Block: Uint32ArrayConstructor | Float64ArrayConstructor) {}

  get(row: number): number {
    return this.blocks[row >>> BLOCK_BITS]?.[row & (BLOCK - 1)] ?? 0;
  }

  set(row: number, value: number): void {
    if (value) (this.blocks[row >>> BLOCK_BITS] ??= new this.Block(BLOCK))[row & (BLOCK - 1)] = value;
  }
}

/** Numbers distinct texts in the order in which they are first seen. */
class Names {
  readonly list: string[] = [];
  private readonly numbers = new Map<string, number>();

  constructor(private readonly what: string) {}

  intern(name: string): number {
    const known = this.numbers.get(name);
    if (known !== undefined) return known;
    if (this.list.length === MAX_NAMES) throw tooMany(MAX_NAMES, this.what);
    const copy = compact(name);
    this.numbers.set(copy, this.list.length);
    return this.list.push(copy) - 1;
  }
}

function tooMany(limit: number, what: string): InputError {
  return new InputError(`The log has more than ${limit.toLocaleString('en')} ${what}. Split it by student.`);
}

const OUR_SPELLING = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d$/;

function dateAndClock(seconds: number): [string, string] {
  const timestamp = formatTimestamp(seconds);
  return [timestamp.slice(0, 10), timestamp.slice(11)];
}

/** Every answer of every student, in 16 to 28 bytes each. */
export class Log {
  readonly students = new Names('students');
  readonly questions = new Names('different questions');
  size = 0;
  /** Rows that are no answer, such as requests for a hint. */
  ungraded = 0;
  private readonly spellings = new Names('spellings of a time');
  private readonly student = new Column(Uint32Array);
  /** Twice the question's number, plus 1 when the answer was right. */
  private readonly answer = new Column(Uint32Array);
  private readonly time = new Column(Float64Array);
  /** 0 for our own spelling, or else 1 plus the spelling's number. */
  private readonly spelling = new Column(Uint32Array);
  private readonly ownTexts = new Names('different wrong answers');
  /** 0 for none, or else 1 plus the text's number. */
  private readonly own = new Column(Uint32Array);
  /** For each question, a checksum of the first text that was marked right. */
  private readonly rightTexts = new Column(Uint32Array);
  /** Twice a checksum of what tells the answer from others, plus 1 when the log numbers its tries. */
  private readonly mark = new Column(Uint32Array);
  private readonly fieldTexts = new Names('different values of the kept fields');
  /** 0 for none, or else 1 plus the text's number. */
  private readonly fields = new Column(Uint32Array);

  /** `timestamp` is given when the time has to be printed as the file spelled it. */
  add(student: string, question: string, correct: boolean, milliseconds: number, timestamp?: string): void {
    if (this.size === MAX_ANSWERS) throw tooMany(MAX_ANSWERS, 'answers');
    const row = this.size++;
    this.student.set(row, this.students.intern(student));
    this.answer.set(row, this.questions.intern(question) * 2 + Number(correct));
    this.time.set(row, milliseconds);
    if (timestamp === undefined || OUR_SPELLING.test(timestamp)) return;
    const [date, clock] = dateAndClock(this.secondsAt(row));
    this.spelling.set(row, 1 + this.spellings.intern(timestamp.replace(date, '{d}').replace(clock, '{c}')));
  }

  /** Notes what the student wrote, if it was wrong, and what tells this answer from a repeat of its row. */
  describeLast(own = '', mark = '', numbered = false): void {
    const row = this.size - 1;
    if (mark) this.mark.set(row, (crc32(mark) >>> 1) * 2 + Number(numbered));
    const line = own.replace(/[\s\p{Cc}]+/gu, ' ').trim();
    if (/^(?:#?n\/?a|nan|null)?$/i.test(line)) return;
    // A word that is cut in two could be part of a name or an address that de-identification no longer finds.
    const text =
      line.length > OWN_ANSWER_CHARACTERS
        ? `${line
            .slice(0, OWN_ANSWER_CHARACTERS)
            .replace(/(?<= )\S{1,80}$/, '')
            .toWellFormed()}…`
        : line;
    if (!this.correctAt(row)) this.own.set(row, 1 + this.ownTexts.intern(text));
    else if (!this.rightTexts.get(this.questionAt(row))) this.rightTexts.set(this.questionAt(row), crc32(text));
  }

  /** `fields` is a JSON object. */
  keepWithLast(fields: string): void {
    this.fields.set(this.size - 1, 1 + this.fieldTexts.intern(fields));
  }

  fieldsAt(row: number): Record<string, string> {
    return JSON.parse(this.fieldTexts.list[this.fields.get(row) - 1] ?? '{}') as Record<string, string>;
  }

  private repeatsRightText(row: number): boolean {
    return crc32(this.ownTexts.list[this.own.get(row) - 1] ?? '') === this.rightTexts.get(this.questionAt(row));
  }

  /** Whether most wrong answers have the text of a right one: the column then holds the questions' own answers. */
  holdsAnswerKey(): boolean {
    let balance = 0;
    for (let row = 0; row < this.size; row++) {
      if (this.own.get(row) && this.rightTexts.get(this.questionAt(row)))
        balance += this.repeatsRightText(row) ? 1 : -1;
    }
    return balance > 0;
  }

  /** What the student wrote for a wrong answer, unless that was also marked right, and so gives the answer away. */
  ownAnswerAt(row: number): string {
    return this.own.get(row) && !this.repeatsRightText(row) ? (this.ownTexts.list[this.own.get(row) - 1] ?? '') : '';
  }

  questionAt(row: number): number {
    return this.answer.get(row) >>> 1;
  }

  correctAt(row: number): boolean {
    return this.answer.get(row) % 2 === 1;
  }

  secondsAt(row: number): number {
    return Math.floor(this.time.get(row) / 1000);
  }

  /** Undefined when the time is printed in our own spelling. */
  timestampAt(row: number): string | undefined {
    const spelling = this.spelling.get(row);
    if (!spelling) return undefined;
    const [date, clock] = dateAndClock(this.secondsAt(row));
    return this.spellings.list[spelling - 1]?.replace('{d}', date).replace('{c}', clock);
  }

  /** ASSISTments has a row for each skill of an answer, and joined exports overlap. */
  private withoutRepeats(rows: Uint32Array): Uint32Array {
    const seen = new Set<string>();
    const describe = (row: number): string => `${this.answer.get(row)} ${this.mark.get(row)}`;
    return rows.filter((row, at) => {
      const before = rows[at - 1];
      const time = this.time.get(row);
      // With only a date and no number, a second try looks the same as a repeated row, and is kept.
      const isExact = time % (SECONDS_PER_DAY * 1000) !== 0 || this.mark.get(row) % 2 === 1;
      if (before !== undefined && this.time.get(before) === time && isExact) {
        return !seen.add(describe(before)).has(describe(row));
      }
      if (seen.size > 0) seen.clear();
      return true;
    });
  }

  /** Each student's rows by time, without repeats. Ties stay in the order of the file. */
  *byStudent(): Generator<{ id: string; rows: Uint32Array; repeats: number }> {
    const next = new Uint32Array(this.students.list.length);
    for (let row = 0; row < this.size; row++) increment(next, this.student.get(row));
    let total = 0;
    next.forEach((count, student) => {
      next[student] = total;
      total += count;
    });
    const order = new Uint32Array(this.size);
    for (let row = 0; row < this.size; row++) order[increment(next, this.student.get(row))] = row;
    for (const [student, id] of this.students.list.entries()) {
      const rows = order.subarray(next[student - 1] ?? 0, next[student]);
      const distinct = this.withoutRepeats(rows.sort((a, b) => this.time.get(a) - this.time.get(b) || a - b));
      yield { id, rows: distinct, repeats: rows.length - distinct.length };
    }
  }
}

/** Returns the count as it was before. */
function increment(counts: Uint32Array, at: number): number {
  const before = counts[at] ?? 0;
  counts[at] = before + 1;
  return before;
}
