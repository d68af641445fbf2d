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
import { readAnswers } from './answers-file';
import { caseMaker, buildDataset, DEFAULT_RECENT, type DatasetSummary } from './cases';
import { Drafting } from './drafting';
import { readGold } from './gold-file';
import { GoldJoin } from './gold-join';
import { compact, compareIds } from './id';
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
  const { log, sequences } = await readAnswers(files.answers, options.date_order);

  const thresholds = await thresholdsFor(log, sequences, options);
  const selection = await selectWindows(log, thresholds);
  const [questions, questionsFinding] = completeBank(described, log.questions.list);
  const language = options.language
    ? languageNamed(options.language)
    : detectLanguage(questions.map((each) => each.content));
  const bank: QuestionBank = { questions, language };
  const positionById = new Map(questions.map(({ id }, position) => [id, position]));
  const positions = log.questions.list.map((id) => positionById.get(id) ?? -1);

  // In order of the stored id, so that neither the file's order nor the real ids show in the dataset.
  const students: { id: string; rows: Uint32Array; uid: string }[] = [];
  for await (const { id, rows } of paced(selection.kept)) {
    students.push({ id, rows, uid: options.keep_ids ? id : compact(keyedHash(context.key, 'student', id)) });
  }
  students.sort((a, b) => compareIds(a.uid, b.uid));
  async function* windows(): AsyncGenerator<Answers> {
    for await (const { rows } of paced(students)) yield collectAnswers(log, rows, positions);
  }
  const recent = options.recent ?? DEFAULT_RECENT;
  const makeCase = await caseMaker(windows(), bank, recent);

  async function buildCase({ id, uid, rows }: (typeof students)[number]): Promise<Case> {
    const item = makeCase(uid, buildWindow(log, rows, positions));
    const given = join.take(item.key, buildRecordKey(id, getCurrentRecord(item, bank)));
    return { ...item, gold: given === undefined && drafting ? await drafting.goldFor(item, bank) : (given ?? null) };
  }
  async function* cases(): AsyncGenerator<Case> {
    for (let at = 0; at < students.length; at += BATCH) {
      yield* await Promise.all(students.slice(at, at + BATCH).map(buildCase));
    }
  }

  const { draft, verify } = context.models;
  const account = (): DatasetSummary => ({
    public: false,
    provenance: {
      ...thresholds,
      recent,
      keep_ids: options.keep_ids ?? false,
      ...(drafting && { draft_model: draft?.name, verify_model: verify?.name }),
    },
    findings: [
      selection.finding,
      questionsFinding,
      ...(files.gold?.length ? [join.finding()] : []),
      ...(drafting ? [drafting.finding()] : []),
    ],
  });
  return yield* buildDataset(bank, cases(), account, options.keep_ids ? context.key : undefined);
}
