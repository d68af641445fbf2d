export { createBlockTest, hashForBlock } from './blocks';
export { identifyCase, identifyConversation, identifyMoment } from './identify';
export { findQuotedRows } from './quoted-rows';
export { describeIds, describeUnsearchable } from './report';
export { Search, type Found, type SearchedDataset } from './search';
export { readStoredSpeakers } from './speakers';
