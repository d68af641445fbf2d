export { parseBoolean, parseInteger } from './cell';
export type { Columns } from './header';
export { readJson, readJsonLines } from './json';
export { LIMITS } from './limits';
export { peek, type Format } from './peek';
export { errorAt, type Place } from './place';
export { readTable, type Cells, type TableRow } from './table';
export { readHead, readWholeText } from './text';
export { isTranscriptFile, readTranscripts } from './transcripts';
