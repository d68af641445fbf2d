import { Name, VariableName, WebhookEvent } from '@tutorgauge/domain';
import { z } from 'zod';
import { HttpUrl } from './address';

export const WebhookConfig = z
  .strictObject({
    url: HttpUrl.optional(),
    /** For an address that is itself a secret, as Slack's are. */
    url_env: VariableName.optional(),
    secret_env: VariableName.optional(),
    /** Every project unless given. */
    projects: z.array(Name).min(1).optional(),
    events: z.array(WebhookEvent).min(1).default(WebhookEvent.options),
    format: z.enum(['standard', 'slack']).default('standard'),
    timeout_seconds: z.number().positive().max(60).default(10),
  })
  .refine(({ url, url_env }) => !url !== !url_env, 'needs either url or url_env')
  .refine(
    ({ format, secret_env }) => format === 'slack' || secret_env,
    'needs secret_env, the variable that holds its signing secret',
  );
export type WebhookConfig = z.infer<typeof WebhookConfig>;
