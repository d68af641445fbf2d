export type { Bank, Case, Gold } from './case/case';
export { DIAGNOSES, STRATEGIES, type Diagnosis } from './case/diagnosis';
export { buildFromExperts, ExpertRow } from './datasets/experts';
export type { CaseAnswer, CaseTaskView } from './labelling/case-form';
export { longterm } from './longterm';
export { viewCase, type CaseView, type RecordView } from './results/view-case';
export type { Verdict } from './scoring/verdict';
export type { Replay } from './tutor/replay';
