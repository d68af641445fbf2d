import type { Client } from '@tutorgauge/client';
import type { Permission } from '@tutorgauge/domain';
import { createContext, use } from 'react';

export type Me = Awaited<ReturnType<Client['whoAmI']>>;

export interface Session {
  client: Client;
  me: Me;
  /** Null where the server asked for no key. */
  signOut: (() => Promise<void>) | null;
  /** Signs in with a server's first key, and shows it in place of the views, which end with the keyless session. */
  adoptFirstKey: (key: string) => Promise<void>;
}

/** Null in a report, which has no server. */
export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error('This view needs a server.');
  return session;
}

export function useClient(): Client {
  return useSession().client;
}

/** Always false in a report. */
export function useMay(permission: Permission): boolean {
  return use(SessionContext)?.me.permissions.includes(permission) ?? false;
}
