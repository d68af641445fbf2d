import { createHash } from 'node:crypto';
import { InputError, type InputFile, type LabelledReplay } from '@tutorgauge/domain';
import { checkId, errorAt, normalizeHeader, parseBoolean, readTable } from '@tutorgauge/readers';
import {
  Gold,
  LABELLED_ROW,
  momentsTask,
  numberAfter,
  type Moment,
  type Replay,
  type Utterance,
} from '@tutorgauge/tasks/moments';
import { z } from 'zod';

/** A label that can be measured. */
export interface LabelColumn {
  spellings: string[];
  /** Undefined when the text is no label of this kind. */
  parse(text: string): boolean | string | undefined;
  /** What may be written, for an error. */
  expected: string;
}

export interface LabelsFormat {
  labels: Record<string, LabelColumn>;
  /** Whether a row may hold other labels too, as in a file that serves several rubrics. */
  allowsOthers?: boolean;
  needsGold?: boolean;
}

const yesOrNo = (...spellings: string[]): LabelColumn => ({ spellings, parse: parseBoolean, expected: 'yes or no' });

const LABELS = {
  scaffolding: yesOrNo('scaffolding', 'scaffolding_present', 'scaffolded', 'scaffold'),
  rigor: yesOrNo('rigor', 'rigor_present', 'rigour', 'pushed'),
  over_scaffolding: yesOrNo('over_scaffolding', 'over_scaffolding_present', 'over_scaffolded', 'overscaffold'),
};

/** JSON Lines is read as a table too: a nested value arrives in its cell as JSON. */
const COLUMNS = {
  id: { spellings: ['id', 'key'] },
  context: { spellings: ['context', 'conversation', 'conversation_history', 'history', 'dialogue'], required: true },
  replay: { spellings: ['replay', 'reply', 'response', 'tutor_reply', 'tutor_response'], required: true },
  answer: { spellings: ['answer', 'correct_answer'] },
  gold: { spellings: ['gold', 'gold_label', 'dimension'] },
  labels: { spellings: ['labels'] },
} as const;

/** Apart from the columns above, whatever a criterion is called. */
const labelColumn = (name: string): string => `label ${name}`;

const ROLES = new Map<string, Utterance['role']>([
  ...['tutor', 'teacher', 'assistant', 't'].map((name) => [name, 'tutor'] as const),
  ...['student', 'learner', 'pupil', 'user', 's'].map((name) => [name, 'student'] as const),
]);
const ROLE_LINE = new RegExp(
  `^[ \\t*>-]{0,20}(?:turn \\d+\\. ?)?(${[...ROLES.keys()].join('|')})[ *]{0,2}:(?:\\*\\*)?`,
  'im',
);
const NOT_ASKED = /^(?:n\/?a|null|nan|-|not[ _]applicable|cannot[ _]decide)?$/i;
const JsonTurns = z.array(z.object({ role: z.string(), text: z.string() }));
const JsonLabels = z.record(z.string(), z.union([z.boolean(), z.number(), z.string()]).nullable());

type CreateFieldError = (field: string, problem: string) => Error;
type Labelled = LabelledReplay<Moment, Replay, null>;

function fromJson<T>(text: string, schema: z.ZodType<T>): T | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** Turns as JSON or as `Role: text` lines. Text before any role is the student's in a context, else the tutor's. */
function turnsIn(field: 'context' | 'replay', cell: string, refuse: CreateFieldError): Utterance[] {
  const utterance = ({ role: name, text }: { role: string; text: string }): Utterance => {
    const role = ROLES.get(name.trim().toLowerCase());
    if (!role) throw refuse(field, 'a turn\'s role must be "tutor" or "student"');
    return { role, text: text.trim() };
  };
  if (/^(?:\[\s*[{"\]]|\{\s*")/.test(cell)) {
    const turns = fromJson(cell, JsonTurns);
    if (!turns) throw refuse(field, 'turns in JSON must be a list of objects with "role" and "text"');
    return turns.map(utterance);
  }
  const parts = [field === 'context' ? 'student' : 'tutor', ...cell.split(ROLE_LINE)];
  return parts
    .flatMap((role, index) => (index % 2 === 0 ? utterance({ role, text: parts[index + 1] ?? '' }) : []))
    .filter(({ text }) => text);
}

function labelsIn(
  cells: Partial<Record<string, string>>,
  { labels: known, allowsOthers }: LabelsFormat,
  refuse: CreateFieldError,
): Labelled['labels'] {
  const names = Object.keys(known);
  const nested = cells.labels ? fromJson(cells.labels, JsonLabels) : {};
  if (!nested) throw refuse('labels', `it must be an object such as {"${names[0]}": true}`);
  const columns = names.map((name) => [name, cells[labelColumn(name)]] as const);
  const labels: Labelled['labels'] = {};
  for (const [spelling, value] of [...columns, ...Object.entries(nested)]) {
    const isSpelling = (other: string): boolean => normalizeHeader(other) === normalizeHeader(spelling);
    const name = names.includes(spelling) ? spelling : names.find((one) => known[one]!.spellings.some(isSpelling));
    if (!name && allowsOthers) continue;
    if (!name) throw refuse('labels', `the labels that can be measured are ${names.join(', ')}`);
    const text = String(value ?? '').trim();
    const label = known[name]!.parse(text);
    if (label !== undefined) labels[name] = label;
    else if (!NOT_ASKED.test(text))
      throw refuse(name, `write ${known[name]!.expected}, or leave it blank if it was not asked`);
  }
  return labels;
}

/** The blind scorer never reads the gold, so every row gets the same one: a row's own could not then leak. */
function goldFor({ needsGold }: LabelsFormat, cell: string | undefined, refuse: CreateFieldError): Gold {
  if (!needsGold) return 'scaffolding';
  const gold = Gold.safeParse(cell?.toLowerCase().replace('rigour', 'rigor'));
  if (gold.success) return gold.data;
  throw refuse(
    'gold',
    "the paper scorer is told the moment's gold label, so it can be calibrated only on rows that carry one. " +
      'Give every row a gold of "scaffolding" or "rigor", or use --scorer blind',
  );
}

/** A moment with only what a scorer reads. */
function bareMoment(id: string, cluster: string, past: Utterance[], gold: Gold): Moment {
  const cut = past.length;
  const trait = { persona: 'Not known.', trait_mode: LABELLED_ROW, generator_model: '', generated_at: '' };
  const span = { cut_turn: cut, chosen_cut_turn: cut, turn_start: cut, turn_end: cut };
  return {
    id,
    context: numberAfter(0, past),
    dimension: gold,
    student: { mode: 'oracle', reference: '', context: '', trait },
    rubric: { gold, hint: '' },
    provenance: { conv_id: cluster, ...span, moment_id: null, annotator_id: '', cut_votes: [], cluster_size: 0 },
  };
}

export function readLabels(files: InputFile[], scorer: string): AsyncIterable<Labelled> {
  return readLabelledReplies(files, { labels: LABELS, needsGold: scorer === 'paper' });
}

/** Every row is checked before the first is given out, so a bad file costs no call. */
export async function* readLabelledReplies(files: InputFile[], format: LabelsFormat): AsyncIterable<Labelled> {
  const labelColumns = Object.entries(format.labels).map(([name, column]) => [labelColumn(name), column] as const);
  const columns = { ...COLUMNS, ...Object.fromEntries(labelColumns) };
  const rows = new Map<string, Labelled>();
  let count = 0;
  for (const file of files) {
    for await (const { cells, ...place } of readTable(file, columns)) {
      const refuse: CreateFieldError = (field, problem) => errorAt(file, place, `field ${field}: ${problem}.`);
      count += 1;
      const key = cells.id || `row-${count}`;
      checkId(file, place, 'id', key);
      const labels = labelsIn(cells, format, refuse);
      if (Object.keys(labels).length === 0) continue;
      if (rows.has(key)) throw refuse('id', 'an earlier row has this id. Give each its own, or leave out the column');
      const past = turnsIn('context', cells.context, refuse);
      const turns = numberAfter(past.length, turnsIn('replay', cells.replay, refuse));
      if (!turns.some(({ role }) => role === 'tutor')) throw refuse('replay', "it must hold the tutor's reply");

      const shared = JSON.stringify(past.length > 0 ? past : key);
      const cluster = createHash('sha256').update(shared).digest('hex').slice(0, 16);
      const item = bareMoment(key, cluster, past, goldFor(format, cells.gold, refuse));
      const replay: Replay = { turns, ended_via: 'MAX_TURNS' };
      const scene = { item, shared: null, settings: {} };
      const conversation = { ...momentsTask.conversation(scene, replay), answer: cells.answer || null };
      rows.set(key, { key, cluster, labels, judging: { ...scene, replay, conversation } });
    }
  }
  if (rows.size === 0) {
    throw new InputError(`No row has a label. Add one under any of ${Object.keys(format.labels).join(', ')}.`);
  }
  yield* rows.values();
}
