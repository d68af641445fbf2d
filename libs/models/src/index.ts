export { CallError, type CallErrorKind, QueueFullError, UndecidedBatchError, UnsureBatchError } from './call-error';
export { CHECK_PROMPT, checkModel } from './check/check';
export { describeUnusable } from './ending';
export { findAddress, canBatch, type Env, missingKey } from './endpoint';
export { ModelEntry, resolveModel } from './entry';
export { type CallOptions, loadProtocols, Models, type ModelsOptions } from './models';
export { computeCost, findPrice } from './price';
export type { BatchRequest, BatchResult } from './protocol';
export { bindVars, requireVarsTaken } from './url-tutor/vars';
