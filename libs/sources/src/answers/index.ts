export { buildFromExperts, ExpertRow } from './experts';
export { answersSource } from './source';
