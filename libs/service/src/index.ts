export { assetPath, VERSION } from './assets';
export { boot, type BootOptions, type Booted, type Service } from './boot';
export { Log } from './log';
export { Public } from './public';
export { repositories } from './repositories';
export { Scope } from './scope';
export { Telemetry } from './telemetry';
export { Worker } from './worker';
