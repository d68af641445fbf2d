import { Name, Role, VariableName } from '@tutorgauge/domain';
import { z } from 'zod';
import { HttpUrl, isPrivateLine } from './address';

/** The operator's OpenID Connect provider. */
export const SignInConfig = z.strictObject({
  issuer: HttpUrl.pipe(z.string().refine(isPrivateLine, 'must start with https://')),
  client_id: z.string().min(1),
  /** Without it the client is a public one, which PKCE alone protects. */
  client_secret_env: VariableName.optional(),
  /** How the secret is sent to the token endpoint. */
  client_auth: z.enum(['post', 'basic']).default('post'),
  /** For the button: "Sign in with …". */
  name: z.string().min(1).max(60).default('single sign-on'),
  scopes: z.array(z.string().regex(/^\S+$/, 'must be one scope')).default(['profile', 'email', 'offline_access']),
  groups_claim: z.string().min(1).default('groups'),
  /** For each of the provider's groups, the role that it gives in each project. */
  groups: z
    .record(z.string(), z.record(Name, Role))
    .refine((groups) => Object.keys(groups).length > 0, 'must name a group, as in "maths-leads: { maths: admin }"'),
  session_hours: z.number().positive().max(720).default(12),
  /** How old the provider's word on a person's groups may be. */
  recheck_seconds: z.number().positive().max(86_400).default(300),
});
export type SignInConfig = z.infer<typeof SignInConfig>;
