export { breakdowns, type Breakdowns, type MoveBreakdown } from './breakdowns';
export { CATEGORIES, Category, TAXONOMY_VERSION } from './categories';
export { withDefinitions } from './definitions';
export { judgeByRules } from './rules/rules';
export { momentScoring } from './scorers';
export { findExclusion, isStancePrefixed } from './taxonomy';
export { ActionLabel, decisions, buildVerdict, type Verdict } from './verdict';
