import { createHash } from 'node:crypto';
import { InputError, type InputFile, type LabelledReplay } from '@tutorgauge/domain';
import { errorAt, readTable, parseBoolean, type Cells } from '@tutorgauge/readers';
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

const LABELS = {
  scaffolding: { spellings: ['scaffolding', 'scaffolding_present', 'scaffolded', 'scaffold'] },
  rigor: { spellings: ['rigor', 'rigor_present', 'rigour', 'pushed'] },
  over_scaffolding: { spellings: ['over_scaffolding', 'over_scaffolding_present', 'over_scaffolded', 'overscaffold'] },
};

/** JSON Lines is read as a table too: a nested value arrives in its cell as JSON. */
const COLUMNS = {
  id: { spellings: ['id', 'key'] },
  context: { spellings: ['context', 'conversation', 'conversation_history', 'history', 'dialogue'], required: true },
  replay: { spellings: ['replay', 'reply', 'response', 'tutor_reply', 'tutor_response'], required: true },
  gold: { spellings: ['gold', 'gold_label', 'dimension'] },
  labels: { spellings: ['labels'] },
  ...LABELS,
} as const;

const ROLES = new Map<string, Utterance['role']>([
  ...['tutor', 'teacher', 'assistant', 't'].map((name) => [name, 'tutor'] as const),
  ...['student', 'learner', 'pupil', 'user', 's'].map((name) => [name, 'student'] as const),
]);
const ROLE_LINE = new RegExp(
  `^[ \\t*>-]{0,20}(?:turn \\d+\\. ?)?(${[...ROLES.keys()].join('|')})[ *]{0,2}:(?:\\*\\*)?`,
  'im',
);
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

function labelsIn(cells: Cells<typeof COLUMNS>, refuse: CreateFieldError): Record<string, boolean> {
  const nested = cells.labels ? fromJson(cells.labels, JsonLabels) : {};
  if (!nested) throw refuse('labels', 'it must be an object such as {"scaffolding": true, "rigor": false}');
  const columns = Object.entries(cells).filter(([name]) => Object.hasOwn(LABELS, name));
  const labels: Record<string, boolean> = {};
  for (const [spelling, value] of [...columns, ...Object.entries(nested)]) {
    const key = spelling.toLowerCase().replace(/[ -]/g, '_');
    const name = Object.entries(LABELS).find(([, { spellings }]) => spellings.includes(key))?.[0];
    if (!name) throw refuse('labels', `the labels that can be measured are ${Object.keys(LABELS).join(', ')}`);
    const text = String(value ?? '');
    if (/^(?:n\/?a|null|nan|-)?$/i.test(text)) continue;
    const truth = parseBoolean(text);
    if (truth === undefined) throw refuse(name, 'write yes or no, or leave it blank if it was not asked');
    labels[name] = truth;
  }
  return labels;
}

/** The blind scorer never reads the gold, so every row gets the same one: a row's own could not then leak. */
function goldFor(scorer: string, cell: string | undefined, refuse: CreateFieldError): Gold {
  if (scorer !== 'paper') return 'scaffolding';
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

/** Every row is checked before the first is given out, so a bad file costs no call. */
export async function* readLabels(files: InputFile[], scorer: string): AsyncIterable<Labelled> {
  const rows = new Map<string, Labelled>();
  let count = 0;
  for (const file of files) {
    for await (const { cells, ...place } of readTable(file, COLUMNS)) {
      const refuse: CreateFieldError = (field, problem) => errorAt(file, place, `field ${field}: ${problem}.`);
      count += 1;
      const key = cells.id || `row-${count}`;
      const labels = labelsIn(cells, refuse);
      if (Object.keys(labels).length === 0) continue;
      if (rows.has(key)) throw refuse('id', 'an earlier row has this id. Give each its own, or leave out the column');
      const past = turnsIn('context', cells.context, refuse);
      const turns = numberAfter(past.length, turnsIn('replay', cells.replay, refuse));
      if (!turns.some(({ role }) => role === 'tutor')) throw refuse('replay', "it must hold the tutor's reply");

      const shared = JSON.stringify(past.length > 0 ? past : key);
      const cluster = createHash('sha256').update(shared).digest('hex').slice(0, 16);
      const item = bareMoment(key, cluster, past, goldFor(scorer, cells.gold, refuse));
      const replay: Replay = { turns, ended_via: 'MAX_TURNS' };
      const scene = { item, shared: null, settings: {} };
      const judging = { ...scene, replay, conversation: momentsTask.conversation(scene, replay) };
      rows.set(key, { key, cluster, labels, judging });
    }
  }
  if (rows.size === 0) {
    throw new InputError(`No row has a label. Add yes or no under one of ${Object.keys(LABELS).join(', ')}.`);
  }
  yield* rows.values();
}
