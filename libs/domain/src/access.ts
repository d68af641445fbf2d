import { z } from 'zod';
import { Role } from './project';

/** A session's cookie counts only beside this header, which no page of another origin can have a browser send. */
export const SESSION_HEADER = 'x-requested-with';
/** Says in which of a person's projects a request is made. Its value is percent-encoded. */
export const PROJECT_HEADER = 'tutorgauge-project';

export const KeyRequest = z.strictObject({
  role: Role,
  /** A reminder of what the key is for. */
  name: z.string().max(200).optional(),
  expires_at: z.iso
    .datetime({ offset: true })
    .refine((time) => Date.parse(time) > Date.now(), 'must be in the future')
    .optional(),
});
export type KeyRequest = z.infer<typeof KeyRequest>;

/** A key, without the key itself. */
export const Key = z.object({
  id: z.string(),
  project: z.string(),
  role: Role,
  name: z.string().nullable(),
  status: z.enum(['valid', 'expired', 'revoked']),
  created_at: z.iso.datetime(),
  /** As an audit entry's `actor` and `actor_name`. */
  created_by: z.string(),
  created_by_name: z.string().nullable(),
  expires_at: z.iso.datetime().nullable(),
  /** To the minute. */
  last_used_at: z.iso.datetime().nullable(),
  revoked_at: z.iso.datetime().nullable(),
  /** The person whose votes this key's are. */
  person_id: z.string().nullable(),
  person_name: z.string().nullable(),
});
export type Key = z.infer<typeof Key>;

export const NewKey = Key.extend({ key: z.string() });
export type NewKey = z.infer<typeof NewKey>;

/** Someone who has signed in through the operator's provider, as the provider last described them. */
export const Person = z.object({
  id: z.string(),
  name: z.string(),
  email: z.string().nullable(),
  role: Role,
  seen_at: z.iso.datetime(),
});
export type Person = z.infer<typeof Person>;

export function describePerson({ name, email }: Pick<Person, 'name' | 'email'>): string {
  return email && email !== name ? `${name} (${email})` : name;
}

/** What the sign-in page offers beside a key. */
export interface SignInMethods {
  provider: { name: string; url: string } | null;
}

/** Why a sign-in through the provider ended without a session. The server's log has the details. */
export type SignInFailure = 'expired' | 'denied' | 'invalid' | 'unreachable' | 'no_project';
