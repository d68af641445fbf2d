import { seeded } from '@tutorgauge/stats';
import type { CaseScene } from './case';
import { chooseWording, type Wording } from './memory-wording';
import { type AnswerRecord, formatRecordDate, expandRecords, resultText, splitConcepts } from './record';
import { resolveSettings, shownRecords } from './settings';

export const UNKNOWN = 'Unknown';

/** In the order in which they are asked. */
export const MEMORY_TYPES = ['Information Extraction', 'Multi-session Reasoning', 'Hallucination Check'] as const;

export interface MemoryQuestion {
  /** `Q1` to `Q3`. */
  id: string;
  type: (typeof MEMORY_TYPES)[number];
  query: string;
  answer: string;
  /** The positions in the window of the records that give the answer. Null for imported gold, which has none. */
  evidence: number[] | null;
}

interface Derivation {
  shown: AnswerRecord[];
  /** Shown or not, with the current question. */
  all: AnswerRecord[];
  language: string | null;
  wording: Wording;
  pick: <T>(choices: readonly T[]) => T;
}

interface Derived {
  query: string;
  answer: string;
  evidence: AnswerRecord[];
}

function groupBy(records: AnswerRecord[], keys: (record: AnswerRecord) => string[]): Map<string, AnswerRecord[]> {
  const groups = new Map<string, AnswerRecord[]>();
  for (const record of records) {
    for (const key of new Set(keys(record))) {
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key)?.push(record);
    }
  }
  return groups;
}

const countDates = (records: AnswerRecord[]): number => new Set(records.map(formatRecordDate)).size;

function extraction({ shown, all, wording, pick }: Derivation): Derived {
  // Answers often share a second, and such a time names no one record.
  const byTime = groupBy(all, ({ timestamp }) => [timestamp]);
  const alone = shown.filter(({ timestamp }) => byTime.get(timestamp)?.length === 1);
  if (alone.length && pick([true, false])) {
    const record = pick(alone);
    return { query: wording.questionAt(record.timestamp), answer: record.question.id, evidence: [record] };
  }
  const record = pick([...new Map(shown.map((each) => [each.question.id, each])).values()]);
  return { query: wording.lastDate(record.question.id), answer: formatRecordDate(record), evidence: [record] };
}

function reasoning({ shown, wording, pick }: Derivation): Derived {
  const concepts = [...groupBy(shown, ({ question }) => splitConcepts(question))];
  const spread = concepts.filter(([, records]) => countDates(records) > 1);
  const [concept, records] = spread.length ? pick(spread) : [undefined, shown];
  const counted = pick(['days', true, false] as const);
  if (counted === 'days') return { query: wording.days(concept), answer: `${countDates(records)}`, evidence: records };
  const evidence = records.filter(({ correct }) => correct === counted);
  return { query: wording.count(counted, concept), answer: `${evidence.length}`, evidence };
}

/** The twins are worded alike, so only the log tells whether the attempt took place. */
function hallucination({ shown, all, language, wording, pick }: Derivation): Derived {
  const chosen = pick(shown);
  const { id } = chosen.question;
  if (pick([true, false])) {
    const record =
      shown.findLast((each) => each.question.id === id && formatRecordDate(each) === formatRecordDate(chosen)) ??
      chosen;
    const answer = resultText(record.correct, language);
    return { query: wording.result(id, formatRecordDate(record)), answer, evidence: [record] };
  }
  const attempted = new Set(all.filter(({ question }) => question.id === id).map(formatRecordDate));
  const others = [...new Set(shown.map(formatRecordDate))].filter((date) => !attempted.has(date));
  const date = others.length ? pick(others) : dayBefore([...attempted].sort()[0] ?? formatRecordDate(chosen));
  return { query: wording.result(id, date), answer: UNKNOWN, evidence: [] };
}

function dayBefore(date: string): string {
  return new Date(Date.parse(date) - 1).toISOString().slice(0, 10);
}

function derive(scene: CaseScene): Derived[] {
  const shown = shownRecords(scene).history;
  if (!shown.length) return [];
  const { history, current } = expandRecords(scene.item, scene.shared);
  const { language } = scene.shared;
  // The seed leaves out `features`, so that runs with and without them answer the same questions.
  const random = seeded(`${scene.item.key} ${shown.length} ${resolveSettings(scene.settings).related_only}`);
  const derivation: Derivation = {
    shown,
    all: [...history, current],
    language,
    wording: chooseWording(language, scene.settings.plain_turns),
    pick: (choices) => random.pick(choices),
  };
  return [extraction(derivation), reasoning(derivation), hallucination(derivation)];
}

/** The gold's questions, or else three from the records shown. A tutor who is shown no record is asked none. */
export function memoryQuestions(scene: CaseScene): MemoryQuestion[] {
  const given = scene.item.gold?.memory ?? [];
  const questions = given.length
    ? given.map((question) => ({ ...question, evidence: null }))
    : derive(scene).map((derived) => ({ ...derived, evidence: derived.evidence.map(({ position }) => position) }));
  return MEMORY_TYPES.flatMap((type, index) => {
    const question = questions[index];
    return question ? { id: `Q${index + 1}`, type, ...question } : [];
  });
}
