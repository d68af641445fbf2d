export { bundledRubrics, resolveRubric } from './resolve';
export type { Rubric } from './rubric';
export { rubricScorer } from './scorer';
export { writeRubric } from './write';
