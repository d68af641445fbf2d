import { createHash } from 'node:crypto';
import {
  type Ask,
  type BuildContext,
  type Building,
  type BuildOptions,
  fileOfText,
  type InputFile,
  type ItemEntry,
  type OutputFile,
  type Settings,
  type StoredDataset,
  type Turn,
} from '@tutorgauge/domain';
import { answersSource } from '@tutorgauge/sources/answers';
import { longtermTask, protocol, share, type Case, type CaseScene, type Replay } from '@tutorgauge/tasks/longterm';

export const HEADER = 'student_id,question_id,response,timestamp';

export const QUESTIONS = `question_id,content,concepts,answer,solution
11,What is 1/2 + 1/4?,fractions;adding,three quarters,Rewrite the half
12,Find the area of a 3 by 4 floor.,area,twelve,Multiply the sides
13,What is half of 10?,fractions,five,Share between two
14,What is a third of 9?,fractions;dividing,a trio,Share among three`;

/** Mira's window of five ends on question 14. Her first and last answers fall outside it. */
export const MIRA = `mira-k,12,1,2024-02-20T08:00:00
mira-k,11,1,2024-03-01T09:30:00
mira-k,12,0,2024-03-04T14:05:10
mira-k,13,1,2024-03-13T12:00:00
mira-k,11,0,2024-03-15T09:31:00
mira-k,14,0,2024-03-20T11:00:05
mira-k,13,1,2024-03-21T10:00:00`;

/** Upstream's text of Mira's last wrong answer, written out from its description. */
export const MIRA_TEXT =
  '[14]\nWhat is a third of 9?\n知识点: fractions, dividing\n时间: 2024-03-20T11:00:05\n结果: 错误';

export const keyFor = (uid: string, text = MIRA_TEXT): string =>
  `${uid}||${createHash('sha256').update(text).digest('hex')}`;

/** A log in which each of these students has Mira's answers. */
export const buildLog = (...ids: string[]): string =>
  [HEADER, ...ids.map((id) => MIRA.replaceAll('mira-k', id))].join('\n');

export const jsonl = (...rows: object[]): string => rows.map((row) => `${JSON.stringify(row)}\n`).join('');

export const MEMORY = [
  { query: 'Which question came first?', answer: 'the one about halves' },
  { query: 'How many were wrong?', answer: 'a couple' },
  { query: 'Who helped?', answer: 'Unknown' },
];

export const GOLD = {
  _key: keyFor('mira-k'),
  memory: MEMORY,
  diagnosis: 'Recall Failure',
  reason: 'A week went by',
  strategy: 'Retrieval Practice',
  content: 'Think back to halving ten',
};

export type Stored = StoredDataset<Case> & { cases: Case[] };

/** A copy through JSON with the fields reversed, since nothing may depend on their order. */
function throughDatabase<T>(value: T): T {
  return JSON.parse(JSON.stringify(value), (_, field: unknown) =>
    field && typeof field === 'object' && !Array.isArray(field)
      ? Object.fromEntries(Object.entries(field).reverse())
      : field,
  ) as T;
}

export async function* toStream<T>(rows: T[]): AsyncGenerator<T> {
  yield* await Promise.resolve(rows);
}

export async function store(building: Building<Case>): Promise<Stored> {
  const items: ItemEntry<Case>[] = [];
  const rows: unknown[] = [];
  let step = await building.next();
  for (; !step.done; step = await building.next()) {
    const entry = throughDatabase(step.value);
    if ('item' in entry) items.push(entry);
    else rows.push(entry.row);
  }
  return {
    ...step.value,
    name: 'class',
    version: 1,
    created_at: '2025-01-01T00:00:00.000Z',
    cases: items.map(({ item }) => item),
    items: () => toStream(items),
    attachment: () => toStream(rows),
  };
}

interface Upload extends BuildOptions, Partial<BuildContext> {
  answers?: string;
  questions?: string;
  gold?: (string | InputFile)[];
}

/** Builds Mira's log with windows of five, unless told otherwise. */
export function built(upload: Upload = {}): Promise<Stored> {
  const { answers = buildLog('mira-k'), questions = QUESTIONS, gold = [], key, models = {}, ...options } = upload;
  const files = {
    answers: [fileOfText('answers', answers)],
    questions: [fileOfText('questions', questions)],
    gold: gold.map((file) => (typeof file === 'string' ? fileOfText('gold', file) : file)),
  };
  const context = { key: key ?? new Uint8Array(32), models };
  return store(answersSource.build({ files, options: { min_records: 5, ...options } }, context));
}

export function sampleDataset(): Promise<Stored> {
  const bundled = answersSource.bundled?.['sample-longterm'];
  if (!bundled) throw new Error('The sample is not bundled');
  return store(bundled());
}

export async function buildScenes(dataset: Stored, settings: Settings = {}): Promise<CaseScene[]> {
  const shared = await share(dataset);
  return dataset.cases.map((item) => ({ item, shared, settings: longtermTask.settings.resolve(settings) }));
}

export async function buildScene(upload: Upload = {}, settings: Settings = {}): Promise<CaseScene> {
  const [scene] = await buildScenes(await built(upload), settings);
  if (!scene) throw new Error('No case was built');
  return scene;
}

const MODE = { name: 'plain', prompt: protocol.modes.plain ?? '' };

export function buildTurn(scene: CaseScene): Turn {
  const turn = protocol.next({ ...scene, mode: MODE, answers: [] });
  if ('replay' in turn) throw new Error('The tutor was not asked');
  return turn;
}

export function replayAfter(scene: CaseScene, answer: string): Replay {
  const step = protocol.next({ ...scene, mode: MODE, answers: [answer] });
  if (!('replay' in step)) throw new Error('The tutor was asked twice');
  return step.replay;
}

export interface Asked {
  step: string;
  text: string;
}

/** A model that answers by `reply`, and notes in `asked` what it was asked. */
export function createFakeModel(
  name: string,
  asked: Asked[],
  reply: (step: string) => unknown,
): { name: string; ask: Ask } {
  const ask: Ask = (step, { system, head, tail }, schema) => {
    asked.push({ step, text: `${system ?? ''}${head}${tail}` });
    return Promise.resolve(schema.parse(reply(step)));
  };
  return { name, ask };
}

export async function collectTexts(files: AsyncIterable<OutputFile>): Promise<Record<string, string>> {
  const texts: Record<string, string> = {};
  for await (const { path, content } of files) {
    let text = '';
    for await (const piece of typeof content === 'string' ? toStream([content]) : content) text += piece;
    texts[path] = text;
  }
  return texts;
}

export const parseRows = (text = ''): unknown[] =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line) as unknown);
