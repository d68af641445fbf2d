export { exportCell, leaderboardRow } from './export';
export { exportDataset } from './export-dataset';
export { PUBLISHED } from './published';
