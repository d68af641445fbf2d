export { baselines } from './baselines';
export { confusionOf } from './confusion';
export { describe } from './describe';
export { decisions, marks, missed } from './marks';
export { MEMORY_PARTS, METRICS, TEACHING_PARTS } from './metrics';
export { paperScorer } from './paper-scorer';
export { scoreByRules } from './rules';
export type { Verdict } from './verdict';
