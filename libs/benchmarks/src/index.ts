export { benchmarkNamed, benchmarks, findBundled, findSource } from './list';
export { longterm } from './longterm';
export { moments } from './moments';
