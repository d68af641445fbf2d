import type { CaseScene, Gold, Question } from './case';
import { STRATEGIES } from './diagnosis';
import { type Features, computeFeatures } from './features';
import { type MemoryQuestion, memoryQuestions } from './memory-questions';
import { type ChildMessage, childMessages } from './plain-turns';
import { type AnswerRecord, recordText, relatedHistory, splitConcepts } from './record';
import { shownRecords } from './settings';

export interface RecordView extends Pick<Question, 'type' | 'content' | 'options' | 'concepts'> {
  /** In the whole window, from 0. A memory question's evidence is a list of these. */
  position: number;
  question_id: string;
  time: string;
  correct: boolean;
  own_answer?: string;
  /** Whether it is an earlier record that shares a concept with the current question. */
  related: boolean;
}

export interface CaseView {
  language: string | null;
  records: RecordView[];
  current: RecordView;
  /** Null unless the tutor was shown them. */
  features: Features | null;
  memory: MemoryQuestion[];
  /** What the child said, in a run in plain turns. */
  messages?: ChildMessage[];
  gold: (Omit<Gold, 'memory'> & { strategy: string }) | null;
}

function goldView({ memory, ...gold }: Gold): CaseView['gold'] {
  return { ...gold, strategy: STRATEGIES[gold.diagnosis] };
}

/** What the tutor was shown, and the gold, as JSON for a page. */
export function viewCase(scene: CaseScene): CaseView {
  const { item, shared, settings } = scene;
  const shown = shownRecords(scene);
  const related = new Set(relatedHistory(shown));
  const view = (record: AnswerRecord): RecordView => ({
    position: record.position,
    question_id: record.question.id,
    type: record.question.type,
    content: record.question.content,
    options: record.question.options,
    concepts: splitConcepts(record.question),
    time: record.timestamp,
    correct: record.correct,
    ...(record.ownAnswer && { own_answer: record.ownAnswer }),
    related: related.has(record),
  });
  return {
    language: shared.language,
    records: shown.history.map(view),
    current: view(shown.current),
    features: settings.features ? computeFeatures(item, shared, (record) => recordText(record, shared.language)) : null,
    memory: memoryQuestions(scene),
    ...(settings.plain_turns && { messages: childMessages(scene) }),
    gold: item.gold && goldView(item.gold),
  };
}
