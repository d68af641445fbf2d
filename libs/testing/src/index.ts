export type { ProviderRequest, Reply, TokenCounts } from './provider/exchange';
export { type ProviderOptions, type StandInProvider, startProvider } from './provider/server';
