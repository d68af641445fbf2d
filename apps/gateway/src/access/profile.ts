/// <reference lib="es2024.string" />
import type { SignInConfig } from '@tutorgauge/config';
import type { Profile } from '@tutorgauge/store';

type Claims = Record<string, unknown>;

const MAX_NAME = 200;

/** A claim's own name may hold dots, as Auth0's addresses do. Otherwise dots lead inwards, as in `realm_access.roles`. */
export function readClaim(claims: Claims, name: string): unknown {
  return claims[name] ?? name.split('.').reduce<unknown>((value, part) => (Object(value) as Claims)[part], claims);
}

/** People choose their own names at some providers, and a name is shown on one line of an audit log. */
function readText(claim: unknown): string | null {
  if (typeof claim !== 'string') return null;
  const line = claim.replace(/[\p{Cc}\s\u202a-\u202e\u2066-\u2069]+/gu, ' ').trim();
  return line.slice(0, MAX_NAME).toWellFormed() || null;
}

export function readProfile(config: SignInConfig, subject: string, claims: Claims): Profile {
  // Some providers give a single group as text.
  const claimed = [readClaim(claims, config.groups_claim)].flat();
  const email = readText(claims['email']);
  return {
    issuer: config.issuer,
    subject,
    name: readText(claims['name']) ?? readText(claims['preferred_username']) ?? email ?? readText(subject) ?? 'Unnamed',
    email,
    groups: Object.keys(config.groups).filter((group) => claimed.includes(group)),
  };
}
