export type { Bank, Case, Gold } from './case/case';
export { longterm } from './longterm';
export { viewCase, type CaseView, type RecordView } from './results/view-case';
export type { Verdict } from './scoring/verdict';
export type { Replay } from './tutor/replay';
