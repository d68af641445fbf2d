export { groupBy, Label, type Annotation, type TranscriptTags } from './annotation';
export { buildFromVotes } from './from-votes';
export { toRows } from './rows';
export { transcriptsSource } from './source';
export { measureAgreement, clusterAnnotations, selectVoters } from './votes';
