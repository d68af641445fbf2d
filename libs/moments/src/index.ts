export { moments } from './benchmark';
export type { Moment, MomentTurn } from './dataset/moment';
export type { Replay } from './protocol/replay';
export type { Breakdowns, MoveBreakdown } from './scoring/breakdowns';
export type { Verdict } from './scoring/verdict';
