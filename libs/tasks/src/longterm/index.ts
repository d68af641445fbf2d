export { type QuestionBank, type Case, type CaseScene, type Gold, type Question, type Window } from './case';
export { DIAGNOSES, parseDiagnosis, STRATEGIES, type Diagnosis } from './diagnosis';
export { computeFeatures, featuresText, type Features } from './features';
export { languageNamed, detectLanguage } from './language';
export { MEMORY_TYPES, memoryQuestions, UNKNOWN, type MemoryQuestion } from './memory-questions';
export { instructions, shownSections } from './prompt';
export { protocol } from './protocol';
export {
  getCurrentRecord,
  formatRecordDate,
  buildRecordKey,
  expandRecords,
  recordsText,
  recordText,
  relatedHistory,
  SECONDS_PER_DAY,
  formatTimestamp,
  upstreamText,
  type AnswerRecord,
} from './record';
export { parseReplay, type Replay } from './replay';
export { share } from './share';
export { longtermTask } from './task';
export { viewCase, type CaseView, type RecordView } from './view-case';
