export { Config, loadConfig } from './config';
export { Deployment, deploymentOf } from './deployment';
