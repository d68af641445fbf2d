export { labelling } from './labelling';
export type { ReplayAnswer, ReplayView } from './replay-form';
export type { SpanAnswer, TranscriptView } from './transcript-form';
