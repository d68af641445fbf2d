export { HttpUrl } from './address';
export { Config, loadConfig } from './config';
export { Deployment, readDeployment } from './deployment';
export { SignInConfig } from './sign-in';
export { WebhookConfig } from './webhook';
