export { type Bank, type Case, type CaseScene, type Gold, type Question, type Window } from './case';
export { DIAGNOSES, diagnosisOf, STRATEGIES, type Diagnosis } from './diagnosis';
export { featuresOf, featuresText, type Features } from './features';
export { languageNamed, languageOf } from './language';
export { MEMORY_TYPES, memoryQuestions, UNKNOWN, type MemoryQuestion } from './memory-questions';
export { instructions, shownSections } from './prompt';
export { protocol } from './protocol';
export {
  currentOf,
  dateOf,
  keyOf,
  recordsOf,
  recordsText,
  recordText,
  relatedHistory,
  SECONDS_PER_DAY,
  timestampOf,
  upstreamText,
  type AnswerRecord,
} from './record';
export { replayOf, type Replay } from './replay';
export { share } from './share';
export { longtermTask } from './task';
export { viewCase, type CaseView, type RecordView } from './view-case';
