import { keyedHash } from '@tutorgauge/deid';
import { type BuildContext, type Building, type Finding, InputError, type SourceInput } from '@tutorgauge/domain';
import {
  getCurrentRecord,
  buildRecordKey,
  languageNamed,
  detectLanguage,
  type QuestionBank,
  type Case,
  type Question,
} from '@tutorgauge/tasks/longterm';
import { BlockTally } from '../erasure/blocks';
import { KeptFields } from '../tags/kept-fields';
import { withTags } from '../tags/with-tags';
import { readAnswers } from './answers-file';
import { caseMaker, buildDataset, DEFAULT_RECENT, type DatasetSummary } from './cases';
import { Drafting } from './drafting';
import { readGold } from './gold-file';
import { GoldJoin } from './gold-join';
import { compact, compareIds } from './id';
import { cleanOwnAnswers, ownAnswersFinding } from './own-answers';
import { paced } from './pacing';
import { blankQuestion, readQuestions } from './questions-file';
import { type Answers, collectAnswers, selectWindows, thresholdsFor, buildWindow } from './windows';

/** How many cases are drafted side by side. */
const BATCH = 16;

/** The questions in order of id, with a blank one for each that was answered and is not described. */
function completeBank(described: Map<string, Question>, answered: string[]): [Question[], Finding] {
  const missing = answered.filter((id) => !described.has(id));
  if (missing.length === answered.length) {
    const [example] = described.keys();
    throw new InputError(
      `No question id of the answers is in the questions file, which has ids such as "${example}". Spell the ids alike in both.`,
    );
  }
  const withoutConcepts = answered.filter((id) => described.get(id)?.concepts.length === 0).length;
  const withoutText = answered.filter((id) => described.get(id)?.content === '').length;
  const notes: string[] = [];
  if (missing.length) {
    const examples = missing.slice(0, 10).join(', ');
    notes.push(`Answers to questions that the questions file lacks are kept, with no text. They include ${examples}.`);
  }
  if (withoutText) notes.push('A question without text shows the tutor only its id and concepts.');
  if (withoutConcepts) notes.push('A question without concepts has no related history.');
  return [
    [...described.values(), ...missing.map(blankQuestion)].sort((a, b) => compareIds(a.id, b.id)),
    {
      title: 'Questions',
      figures: {
        questions: described.size,
        missing: missing.length,
        without_text: withoutText,
        without_concepts: withoutConcepts,
      },
      notes,
    },
  ];
}

export async function* build({ files, options }: SourceInput, context: BuildContext): Building<Case> {
  if (!files.answers?.length || !files.questions?.length) {
    throw new InputError('A longterm dataset needs a log and its questions. Give both --answers and --questions.');
  }
  const drafting = Drafting.of(context.models);
  // The small files first, so that a fault in one shows at once.
  const described = await readQuestions(files.questions);
  const join = new GoldJoin(await readGold(files.gold ?? [], options.keep_ids ?? false));
  const { log, sequences } = await readAnswers(files.answers, options.date_order, options.keep);

  const thresholds = await thresholdsFor(log, sequences, options);
  const blocks = new BlockTally(context.isBlocked, 'students');
  const selection = await selectWindows(log, thresholds, blocks, options.cases_per_student);
  const [questions, questionsFinding] = completeBank(described, log.questions.list);
  const language = options.language
    ? languageNamed(options.language)
    : detectLanguage(questions.map((each) => each.content));
  const bank: QuestionBank = { questions, language };
  const positionById = new Map(questions.map(({ id }, position) => [id, position]));
  const positions = log.questions.list.map((id) => positionById.get(id) ?? -1);

  // In order of the stored id, so that neither the file's order nor the real ids show in the dataset.
  const students: { id: string; windows: Uint32Array[]; uid: string }[] = [];
  for await (const { id, windows } of paced(selection.kept)) {
    students.push({ id, windows, uid: options.keep_ids ? id : compact(keyedHash(context.key, 'student', id)) });
  }
  students.sort((a, b) => compareIds(a.uid, b.uid));
  // A case has the tags of the answer that it asks about. They are checked here, before a draft is paid for.
  const kept = new KeptFields(options.keep, { key: context.key });
  const tags: Record<string, string>[] = [];
  for await (const { uid, windows } of paced(options.keep?.length ? students : [])) {
    for (const rows of windows) tags.push(await kept.read(log.fieldsAt(rows.at(-1)!), uid));
  }
  const fieldsFindings = await kept.finish();
  // An answer that is in several of a student's windows counts once.
  const distinctRows = (windows: Uint32Array[]): Set<number> => new Set(windows.flatMap((rows) => [...rows]));
  async function* answered(): AsyncGenerator<Answers> {
    for await (const { windows } of paced(students)) yield collectAnswers(log, distinctRows(windows), positions);
  }
  const recent = options.recent ?? DEFAULT_RECENT;
  const makeCase = await caseMaker(answered(), bank, recent);

  let ownAnswers = 0;
  const isKey = log.holdsAnswerKey();
  async function readOwnAnswers({ uid, windows }: (typeof students)[number]): Promise<Map<number, string>> {
    const rows = isKey ? [] : [...distinctRows(windows)].filter((row) => log.ownAnswerAt(row));
    const written = rows.map((row) => ({
      text: log.ownAnswerAt(row),
      question: questions[positions[log.questionAt(row)]!]!,
    }));
    const cleaned = await cleanOwnAnswers(written, uid, context.key);
    ownAnswers += cleaned.filter(Boolean).length;
    return new Map(rows.map((row, at) => [row, cleaned[at] ?? '']));
  }
  async function buildCase(id: string, uid: string, rows: Uint32Array, own: Map<number, string>): Promise<Case> {
    const own_answers = Array.from(rows, (row) => own.get(row) ?? '');
    const item = makeCase(uid, {
      ...buildWindow(log, rows, positions),
      ...(own_answers.some(Boolean) && { own_answers }),
    });
    const given = join.take(item.key, buildRecordKey(id, getCurrentRecord(item, bank)));
    return { ...item, gold: given === undefined && drafting ? await drafting.goldFor(item, bank) : (given ?? null) };
  }
  async function* cases(): AsyncGenerator<Case> {
    let batch: Parameters<typeof buildCase>[] = [];
    const buildBatch = (): Promise<Case[]> => Promise.all(batch.map((each) => buildCase(...each)));
    for await (const student of paced(students)) {
      const own = await readOwnAnswers(student);
      for (const rows of student.windows) {
        if (batch.push([student.id, student.uid, rows, own]) < BATCH) continue;
        yield* await buildBatch();
        batch = [];
      }
    }
    yield* await buildBatch();
  }

  const { draft, verify } = context.models;
  const account = (): DatasetSummary => ({
    public: false,
    provenance: {
      ...thresholds,
      ...(options.cases_per_student && { cases_per_student: options.cases_per_student }),
      recent,
      keep_ids: options.keep_ids ?? false,
      ...(drafting && { draft_model: draft?.name, verify_model: verify?.name }),
    },
    findings: [
      selection.finding,
      ...blocks.findings(),
      questionsFinding,
      ...fieldsFindings,
      ...(ownAnswers > 0 || isKey ? [ownAnswersFinding(ownAnswers, isKey)] : []),
      ...(files.gold?.length ? [join.finding()] : []),
      ...(drafting ? [drafting.finding()] : []),
    ],
  });
  const building = buildDataset(bank, cases(), account, options.keep_ids ? context.key : undefined);
  const inTurn = tags.values();
  return yield* tags.length > 0 ? withTags(building, () => inTurn.next().value) : building;
}
