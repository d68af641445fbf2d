export { moments } from './benchmark';
export type { Moment, MomentTurn } from './dataset/moment';
export type { Replay } from './protocol/replay';
export type { Breakdowns, MoveBreakdown } from './scoring/breakdowns';
export type { Verdict } from './scoring/verdict';
export { Annotation, Label } from './transcripts/annotation';
export { buildFromVotes } from './transcripts/from-votes';
export { agreementOf, type TeacherAgreement } from './transcripts/votes';
