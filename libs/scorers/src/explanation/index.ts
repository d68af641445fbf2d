export {
  assignTrials,
  findPatterns,
  TRIALS_FOR_PATTERNS,
  TRIALS_IN_A_CALL,
  typicalAssignCall,
  typicalPatternsCall,
} from './explain';
export { explanationPrompts, type ExplanationContext, type MissedTrial } from './prompt';
export { tallyPatterns } from './tally';
