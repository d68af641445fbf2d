export { buildConfusionMatrix } from './confusion';
export { MEMORY_PARTS, METRICS, TEACHING_PARTS } from './metrics';
export { caseScoring } from './scorers';
export type { Verdict } from './verdict';
