import { deidentify, type DeidOptions, type Span } from '@tutorgauge/deid';
import { InputError, tagOfField, type Finding } from '@tutorgauge/domain';
import { normalizeHeader } from '@tutorgauge/readers';

const LONGEST_VALUE = 100;
const MOST_VALUES = 100;
/** The school years. A field with no more values than this is kept however small the log is. */
const FEW_VALUES = 13;
/** A value that fewer students share points at them. */
const CROWD = 3;
const MOST_FIELDS = 1000;
const MOST_NAMED = 40;

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{M}]+/gu) ?? [];

/** As with any column, a header's case, spacing and punctuation do not matter. */
const isSpelling = (path: string, other: string): boolean => normalizeHeader(path) === normalizeHeader(other);

function findValue(fields: Record<string, string>, path: string): string | undefined {
  const key = Object.hasOwn(fields, path) ? path : Object.keys(fields).find((other) => isSpelling(path, other));
  // A spreadsheet saves `true` as `TRUE`, and pandas as `True`.
  return key && fields[key]?.replace(/^(?:true|false)$/i, (truth) => truth.toLowerCase());
}

/** Turns the fields that `--keep` names into tags, and refuses one that could identify a child. */
export class KeptFields {
  /** For each kept field, its values, each with the first few students who have it. */
  private readonly values = new Map<string, Map<string, Set<string>>>();
  /** How many records have each field. */
  private readonly seen = new Map<string, number>();

  /** `reserved` are the tags that the source sets by itself. */
  constructor(
    paths: string[] = [],
    private readonly deid: Pick<DeidOptions, 'key' | 'roster' | 'words'>,
    reserved: string[] = [],
  ) {
    const owners = new Map<string, string>();
    for (const path of new Set(paths)) {
      const tag = tagOfField(path);
      if (reserved.includes(tag))
        throw new InputError(`Cannot keep ${path}: the tag "${tag}" is set by Tutorgauge. Leave it out of --keep.`);
      if (owners.has(tag))
        throw new InputError(`${owners.get(tag)} and ${path} would both be the tag "${tag}". Keep one of them.`);
      owners.set(tag, path);
      this.values.set(path, new Map());
    }
  }

  /**
   * One record's tags. `student` tells whose record it is, or else is the record's own id. `changes` are what
   * de-identification replaced in its text: a name that was found there is a name in its fields too.
   */
  async read(fields: Record<string, string>, student: string, changes: Span[] = []): Promise<Record<string, string>> {
    for (const path in fields) {
      if (this.seen.has(path) || this.seen.size < MOST_FIELDS) this.seen.set(path, (this.seen.get(path) ?? 0) + 1);
    }
    const names = new Set(changes.flatMap(({ kind, text }) => (kind === 'name' ? wordsIn(text) : [])));
    const tags: [string, string][] = [];
    for (const [path, values] of this.values) {
      const value = findValue(fields, path);
      if (!value) continue;
      if (value.length > LONGEST_VALUE || /[\p{Cc}\p{Cs}]/u.test(value))
        throw refuse(path, `a tag is one line of at most ${LONGEST_VALUE} characters, and one of its values is not`);
      const words = wordsIn(value);
      if (words.length > 0 && words.every((word) => names.has(word)) && words.some(({ length }) => length > 1))
        throw refuse(path, 'de-identification would change one of its values (name)');
      if (!values.has(value)) await this.admit(path, value, values);
      const students = values.get(value)!;
      if (students.size < CROWD) students.add(student);
      tags.push([tagOfField(path), value]);
    }
    return Object.fromEntries(tags);
  }

  /** Call it after the last record. It refuses what only the whole log can show. */
  async finish(): Promise<Finding[]> {
    const others = [...this.seen.keys()].filter(
      (path) => ![...this.values.keys()].some((kept) => isSpelling(kept, path)),
    );
    const named = await this.nameFields(others);
    for (const [path, values] of this.values) {
      if (values.size === 0) {
        const choice = named ? `The fields are ${named}.` : 'Check its spelling.';
        throw new InputError(
          `Cannot keep ${path}: no record has a value for it, besides its id, time, student and answer. ${choice}`,
        );
      }
      const rare = [...values.values()].filter(({ size }) => size < CROWD).length;
      if (values.size > FEW_VALUES && rare * 2 > values.size) {
        const cause = `it has ${values.size} values, and most belong to fewer than ${CROWD} students`;
        throw refuse(path, `${cause}, so it could identify a child`);
      }
    }
    const kept = [...this.values].map(
      ([path, { size }]) => `${path} is the tag "${tagOfField(path)}", with ${size} value${size === 1 ? '' : 's'}.`,
    );
    const notes = [...kept, ...(named ? [`Left out: ${named}. --keep FIELD makes one a tag.`] : [])];
    return notes.length > 0
      ? [{ title: 'Fields', figures: { kept: kept.length, left_out: others.length }, notes }]
      : [];
  }

  private async admit(path: string, value: string, values: Map<string, Set<string>>): Promise<void> {
    if (values.size === MOST_VALUES)
      throw refuse(path, `it has more than ${MOST_VALUES} values, so it could identify a child`);
    // The field's name is a cue to what the value is, as in "first name: Hope".
    const cue = tagOfField(path).replace(/(?<=[a-z])(?=[A-Z])|[_-]/g, ' ');
    const found =
      (await this.findDetail(value)) ?? (await this.findDetail(`My ${cue.toLowerCase()} is ${value}.`, value));
    if (found) throw refuse(path, `de-identification would change one of its values (${found})`);
    values.set(value, new Set());
  }

  /** The kind of the first personal detail in the text, or in that part of it. */
  private async findDetail(text: string, part = text): Promise<string | undefined> {
    const session = { session_id: null, tutor_id: null, student_id: null, primary_language: null };
    const turn = { turn_number: 1, role: 'Student', text, start_seconds: null, end_seconds: null } as const;
    const { changes } = await deidentify(
      { transcript_id: 'field', turns: [turn], enrichments: [], session },
      this.deid,
    );
    return changes.find(({ end }) => end > text.lastIndexOf(part))?.kind;
  }

  /** A finding is stored in the clear, and an application can key an object by a child's name or id. */
  private async nameFields(paths: string[]): Promise<string> {
    const named: string[] = [];
    for (const path of paths.toSorted((a, b) => this.seen.get(b)! - this.seen.get(a)!).slice(0, MOST_NAMED)) {
      const isPlain = /^[\p{L}\d _.-]{1,80}$/u.test(path) && !/\d{2}/.test(path);
      if (isPlain && !(await this.findDetail(path.replace(/[._]/g, ' ')))) named.push(path);
    }
    const more = paths.length - named.length;
    return [...named.sort(), ...(more > 0 ? [`${more} that ${more > 1 ? 'are' : 'is'} not named here`] : [])].join(
      ', ',
    );
  }
}

function refuse(path: string, cause: string): InputError {
  return new InputError(`Cannot keep ${path}: ${cause}. Leave it out of --keep.`);
}
