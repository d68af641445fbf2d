export { groupBy, Label, type Annotation } from './annotation';
export { buildFromVotes } from './from-votes';
export { previewUpload } from './preview';
export { rowsOf } from './rows';
export { agreementOf, clustersOf, votersOf } from './votes';
