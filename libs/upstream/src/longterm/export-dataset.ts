import type { OutputFile, StoredDataset } from '@tutorgauge/domain';
import {
  computeFeatures,
  memoryQuestions,
  expandRecords,
  relatedHistory,
  share,
  STRATEGIES,
  upstreamText,
  type QuestionBank,
  type Case,
  type Gold,
  type Question,
} from '@tutorgauge/tasks/longterm';
import { jsonLines } from './json-lines';

/** Upstream's names for gold that people made, and for any other. */
const chooseGoldFile = ({ source }: Gold): string =>
  source === 'experts' ? 'human_an_updated.jsonl' : 'pipeline_an.jsonl';

function questionRow({ id, content, type, options, concepts, answer, analysis }: Question): object {
  return { id, info: { content, type, options: Object.fromEntries(options), concepts, answer, analysis } };
}

function sequenceRow(item: Case, bank: QuestionBank): object {
  const { history, current } = expandRecords(item, bank);
  const sequence = [...history, current].map(({ question, correct, timestamp, ownAnswer }) => ({
    question: question.id,
    response: Number(correct),
    timestamp,
    ...(ownAnswer && { student_answer: ownAnswer }),
  }));
  return { uid: item.uid, sequence };
}

function featuresRow(item: Case, bank: QuestionBank): object {
  const records = expandRecords(item, bank);
  return {
    uid: item.uid,
    question_info: upstreamText(records.current),
    history_info: records.history.map(upstreamText),
    related_history: relatedHistory(records).map(upstreamText),
    features: computeFeatures(item, bank),
  };
}

/** Upstream expects three memory questions. Derived ones are marked, so that they are derived again when loaded. */
function goldRow(item: Case, gold: Gold, bank: QuestionBank): object {
  return {
    _key: item.key,
    memory: memoryQuestions({ item, shared: bank, settings: {} }).map(({ query, answer }) => ({ query, answer })),
    diagnosis: gold.diagnosis,
    reason: gold.reason,
    strategy: STRATEGIES[gold.diagnosis],
    content: gold.content,
    _source: gold.source,
    ...(!gold.memory.length && { _memory_derived: true }),
  };
}

export async function* exportDataset(dataset: StoredDataset<Case>): AsyncGenerator<OutputFile> {
  const bank = await share(dataset);
  const file = (path: string, row: (item: Case) => object | null): OutputFile => ({
    path,
    content: jsonLines(dataset.items(), ({ item }) => row(item)),
  });
  yield { path: 'questions.jsonl', content: jsonLines(bank.questions, questionRow) };
  yield file('sequences_long.jsonl', (item) => sequenceRow(item, bank));
  yield file('history_features_lastq.jsonl', (item) => featuresRow(item, bank));

  const goldFiles = new Set<string>();
  for await (const { item } of dataset.items()) if (item.gold) goldFiles.add(chooseGoldFile(item.gold));
  for (const path of goldFiles) {
    yield file(path, (item) =>
      item.gold && chooseGoldFile(item.gold) === path ? goldRow(item, item.gold, bank) : null,
    );
  }
}
