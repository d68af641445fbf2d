export { findScorerType, offeredScorers } from './list';
export { metricInfo, modelMethod, Scoring, type RunScorer } from './scoring';
