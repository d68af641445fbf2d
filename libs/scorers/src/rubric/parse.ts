import { isDeepStrictEqual } from 'node:util';
import { InputError, MAX_RUBRIC_CHARACTERS } from '@tutorgauge/domain';
import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, type Document } from 'yaml';
import { CANNOT_DECIDE, NOT_APPLICABLE, type Criterion, type Level, type Rubric } from './rubric';

const MOST_CRITERIA = 12;
const MOST_LEVELS = 10;
const LONGEST_TEXT = 2000;
const NAME = /^[a-z][\w-]{0,39}$/i;
const LEVEL_NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N} _-]{0,39}$/u;
const NO_YES: Level[] = ['no', 'yes'].map((name) => ({ name, description: '' }));

/** A value in the file, with its dotted path and the offset at which an error about it points. */
interface Field {
  key: string;
  path: string;
  offset: number;
  node: unknown;
}

/** Throws an InputError that names `place`, the line and the field. It may not differ from a `bundled` namesake. */
export function parseRubric(text: string, place: string, bundled: Rubric[] = []): Rubric {
  if (text.length > MAX_RUBRIC_CHARACTERS) {
    throw new InputError(`${place} has more than ${MAX_RUBRIC_CHARACTERS.toLocaleString('en')} characters. Split it.`);
  }
  return new RubricFile(text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'), place).read(bundled);
}

/** Walks the syntax tree, to a fixed depth. So keys keep their order and their lines, and aliases cannot multiply. */
class RubricFile {
  private readonly lines = new LineCounter();
  private readonly document: Document;

  constructor(
    text: string,
    private readonly place: string,
  ) {
    // In the failsafe schema every scalar is text, so levels may be called no, true or 1.
    const options = { schema: 'failsafe', lineCounter: this.lines, prettyErrors: false, uniqueKeys: false };
    this.document = parseDocument(text, options);
  }

  read(bundled: Rubric[]): Rubric {
    const [error] = this.document.errors;
    if (error) {
      const cause = error.code === 'MULTIPLE_DOCS' ? 'A file holds one rubric' : error.message.slice(0, 200);
      const remedy = 'Indent with spaces, and put quotation marks around text that holds ": "';
      this.refuse({ path: '', offset: error.pos[0] }, `this is not valid YAML (${cause}). ${remedy}`);
    }
    const root = { key: '', path: '', offset: 0, node: this.document.contents };
    const { name, criteria } = this.fields(root, ['name', 'criteria'], []);
    const entries = this.entries(criteria, "each criterion's name, with its `ask` indented below it");
    if (entries.length === 0) this.refuse(criteria, 'it is empty. Add a criterion');
    const extra = entries[MOST_CRITERIA];
    if (extra) this.refuse(extra, `a rubric has at most ${MOST_CRITERIA} criteria. Move the rest to a second rubric`);
    const rubric = { name: this.name(name, this.text(name)), criteria: entries.map((entry) => this.criterion(entry)) };
    // A run that names `essentials` is taken to have checked maths and safety.
    if (bundled.some((other) => other.name === rubric.name && !isDeepStrictEqual(other, rubric)))
      this.refuse(name, `"${rubric.name}" is a bundled rubric. Give yours another name`);
    return rubric;
  }

  private criterion(field: Field): Criterion {
    const name = this.name(field, field.key);
    const { ask, when, levels } = this.fields(field, ['ask'], ['when', 'levels']);
    return {
      name,
      ask: this.text(ask),
      ...(when && { when: this.text(when) }),
      levels: levels ? this.levels(levels) : NO_YES,
    };
  }

  private levels(field: Field): Level[] {
    const entries = isSeq(field.node)
      ? field.node.items.map((node) => ({ ...field, key: this.text({ ...field, node }), node: null }))
      : this.entries(field, "each level's name and meaning, worst first");
    if (entries.length < 2 || entries.length > MOST_LEVELS)
      this.refuse(field, `give 2 to ${MOST_LEVELS} levels, worst first`);
    const taken = new Set([NOT_APPLICABLE, CANNOT_DECIDE]);
    return entries.map((entry) => {
      if (!LEVEL_NAME.test(entry.key))
        this.refuse(entry, "a level's name has at most 40 letters, digits, spaces, _ or -");
      if (taken.has(entry.key.toLowerCase())) this.refuse(entry, `the name "${entry.key}" is taken. Choose another`);
      taken.add(entry.key.toLowerCase());
      return { name: entry.key, description: this.text(entry, { optional: true }) };
    });
  }

  private name(field: Field, name: string): string {
    if (!NAME.test(name))
      this.refuse(field, 'a name starts with a letter, and has at most 40 letters (a to z), digits, _ or -');
    // Metrics are kept in plain objects, which already have these.
    if (name in Object.prototype) this.refuse(field, `the name "${name}" is reserved. Choose another`);
    return name;
  }

  private text(field: Field, { optional = false } = {}): string {
    if (field.node !== null && !isScalar(field.node))
      this.refuse(field, 'it must be text. Put quotation marks around it');
    const text = ((field.node?.value ?? '') as string).trim();
    if (text === '' && !optional) this.refuse(field, 'it is empty. Write its text');
    if (text.length > LONGEST_TEXT) this.refuse(field, `it has more than ${LONGEST_TEXT} characters. Shorten it`);
    if (/[^\P{Cc}\t\n]|\p{Cs}/u.test(text)) this.refuse(field, 'it holds a control character. Remove it');
    return text;
  }

  private fields<Needed extends string, Optional extends string>(
    field: Field,
    needed: Needed[],
    optional: Optional[],
  ): Record<Needed, Field> & Partial<Record<Optional, Field>> {
    const known: string[] = [...needed, ...optional];
    const entries = this.entries(field, `the fields ${known.join(', ')}`);
    const unknown = entries.find(({ key }) => !known.includes(key));
    if (unknown) this.refuse(unknown, `there is no such field. Choose from ${known.join(', ')}`);
    const missing = needed.find((name) => !entries.some(({ key }) => key === name));
    if (missing) this.refuse({ ...field, path: join(field.path, missing) }, 'it is missing. Add it');
    return Object.fromEntries(entries.map((entry) => [entry.key, entry])) as never;
  }

  private entries(field: Field, expected: string): Field[] {
    if (!isMap(field.node)) this.refuse(field, `it must hold ${expected}, as lines of the form "name: value"`);
    const keys = new Set<string>();
    return field.node.items.map(({ key: keyNode, value }) => {
      const key = isScalar(keyNode) ? String(keyNode.value) : '';
      const offset = (isNode(keyNode) ? keyNode.range?.[0] : undefined) ?? field.offset;
      const entry = { key, path: join(field.path, key.slice(0, 50)), offset, node: value };
      if (keys.has(key)) this.refuse(entry, 'it appears twice. Remove or rename one');
      keys.add(key);
      if (!isAlias(value)) return entry;
      const node = value.resolve(this.document) ?? this.refuse(entry, 'text that starts with * needs quotation marks');
      return { ...entry, node };
    });
  }

  private refuse({ path, offset }: Pick<Field, 'path' | 'offset'>, problem: string): never {
    const line = Math.max(1, this.lines.linePos(offset).line);
    throw new InputError(`${this.place}, line ${line}${path && `, field ${path}`}: ${problem}.`);
  }
}

const join = (path: string, key: string): string => (path ? `${path}.${key}` : key);
