export { build } from './build';
export { buildFromExperts, ExpertRow } from './experts';
export { sample } from './sample/sample';
