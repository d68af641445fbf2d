export { builtinNames, type Catalog } from './catalog';
export { asPublished, isAsPublished } from './published';
export { countErasedItems, decisionCaveats, runCaveats } from './caveats';
export {
  agreeingMetrics,
  boardConditions,
  conditionsIdentity,
  isReference,
  PLAYED_CONDITIONS,
  findDifferences,
  requireComparable,
  sharedMetrics,
  type Conditions,
  type PlannedDataset,
  type PlannedRun,
  type RunCell,
} from './comparability';
export { costPerConversation } from './cost';
export { CallEstimator, estimateRun, tokensIn } from './estimate';
export { gateCaveats } from './gate-caveats';
export { hashValue } from './hash';
export {
  calibrationSubject,
  cellIdentity,
  isAtAddress,
  modelIdentity,
  ownScorer,
  reusePolicy,
  runIdentity,
} from './identity';
export { calledModels, keptScorers, rejudgedRun, worksAt } from './kinds';
export { describeMisses } from './old-misses';
export { describeOrigin, withCurrentMethods } from './origin';
export { planContinuation, planImport, planRejudge, planResume, planRun, planScore, planSettings } from './plan';
export { sampled, withErased } from './sample';
export { planCalibration, specifyScorer } from './scorer-specs';
export { findTrendLines, listTrendMetrics, type TrendLine } from './trend-lines';
