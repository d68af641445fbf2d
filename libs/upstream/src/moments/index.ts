export { ContentHasher } from './content-hash';
export { exportCell } from './export';
export { importResults } from './import';
export { published } from './published';
export { readRelease, writeRelease } from './release';
export { leaderboardRow } from './summary';
