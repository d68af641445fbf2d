export type { ProviderRequest, Reply, TokenCounts } from './provider/exchange';
export { type ProviderOptions, type StandInProvider, startProvider } from './provider/server';
export {
  SERVICES,
  startTutorgauge,
  Tutorgauge,
  type DeploymentOptions,
  type ServiceProcess,
} from './product/deployment';
export { chatRecord, chatsFile } from './product/conversations';
export { momentsFile } from './product/moments';
export { MAIN, Workplace } from './product/workplace';
export { startNats, startNatsCluster, startPostgres, type NatsCluster, type Server } from './servers/cluster-servers';
export { freePort } from './servers/port';
export { printed, start, until, type Ended, type Started } from './servers/process';
export { startProxy, type FaultyProxy } from './servers/proxy';
export { findProgram } from './servers/programs.mjs';
export { actors, ACTORS_CONFIG, CAST, readMomentNumber, readJudgeStep } from './product/actors';
export { serveOnLoopback } from './servers/loopback';
export { startWebhookReceiver, WEBHOOK_SECRET, type WebhookReceiver } from './servers/webhook-receiver';
export { startIdentityProvider, type IdentityProvider } from './sign-in/identity-provider';
export { Visitor } from './sign-in/visitor';
