export { findScorerType, offeredScorers } from './list';
export { bundledRubrics, resolveRubric, rubricScorer, writeRubric, type Rubric } from './rubric';
export { metricInfo, modelMethod, Scoring, type RunScorer } from './scoring';
export { correctableMetrics, teacherMarks, teacherQuestions } from './teachers';
