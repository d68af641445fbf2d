export { findScorerType, offeredScorers } from './list';
export { bundledRubrics, resolveRubric, rubricScorer, type Rubric } from './rubric';
export { metricInfo, modelMethod, Scoring, type RunScorer } from './scoring';
