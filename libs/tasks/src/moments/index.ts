export { clausesIn, spokenClauses, type Clause } from './builtin/clauses';
export type { Turn } from './builtin/turn';
export { matchesAny, NUMBER, numbersIn, wordCount } from './builtin/wording';
export { entryOf, Gold, Moment, MomentTurn } from './moment';
export { protocol } from './protocol';
export { DEFAULT_MAX_TURNS, Replay } from './replay';
export { isScreenEvent, numberAfter, writeTurns, type Utterance } from './turns';
