export { clausesIn, spokenClauses, type Clause } from './builtin/clauses';
export { controlTutors } from './builtin/control-tutors';
export type { Turn } from './builtin/turn';
export { matchesAny, NUMBER, numbersIn, wordCount } from './builtin/wording';
export { toItemEntry, Gold, LABELLED_ROW, Moment, MomentTurn } from './moment';
export { protocol } from './protocol';
export { DEFAULT_MAX_TURNS, Replay } from './replay';
export { momentsTask } from './task';
export { isScreenEvent, numberAfter, writeTurns, type Utterance } from './turns';
