export { CallError, type CallErrorKind } from './call-error';
export { addressOf, canBatch, type Env, missingKey } from './endpoint';
export { ModelEntry, resolveModel } from './entry';
export { type CallOptions, loadProtocols, Models, type ModelsOptions } from './models';
export { costOf, priceOf } from './price';
export type { BatchRequest } from './protocol';
