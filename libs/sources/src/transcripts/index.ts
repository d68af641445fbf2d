export { groupBy, Label, type Annotation } from './annotation';
export { buildFromVotes } from './from-votes';
export { rowsOf } from './rows';
export { transcriptsSource } from './source';
export { agreementOf, clustersOf, votersOf } from './votes';
