export const LATENCY_MS = 200;
/** How long the model `slow` takes. */
export const SLOW_MS = 45_000;
export const SLOTS = 64;
export const CONCURRENCY = 128;
/** The published set's number of moments, and its typical sizes in characters. */
export const ITEMS = 520;
export const SIZES = { contextLength: 15_000, referenceLength: 20_000 };

/** The provider's view of a stretch of work. Times are in milliseconds since 1970. */
export interface ProviderStats {
  calls: number;
  first: number;
  last: number;
  /** The calls that it is answering now. */
  inFlight: number;
}
