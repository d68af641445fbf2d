import { ApiError, createClient } from '@tutorgauge/client';
import { Problem, PROJECT_HEADER, SESSION_HEADER, type SignInMethods } from '@tutorgauge/domain';
import { ADDRESSED_PROJECT } from '../shell/project-address';

const FROM_CONSOLE = { [SESSION_HEADER]: 'tutorgauge' };
/** Where version 0.1.0 kept the key. */
const STORED_KEY = 'tutorgauge-key';
const SIGNED_OUT = 'tutorgauge-signed-out';
const TAB_OWNER = 'tutorgauge-actor';

/** The session is a cookie, which the browser adds and no script can read. */
export const client = createClient({
  url: location.origin,
  headers: { ...FROM_CONSOLE, ...(ADDRESSED_PROJECT && { [PROJECT_HEADER]: ADDRESSED_PROJECT }) },
});

/** A message on it tells the other tabs that the session has ended, or is now someone else's. */
export const tabs = new BroadcastChannel('tutorgauge-session');

async function send(method: 'GET' | 'POST', path: string, headers?: Record<string, string>): Promise<Response> {
  const response = await fetch(`/auth/${path}`, { method, headers: { ...FROM_CONSOLE, ...headers } }).catch(() => {
    throw new Error('Cannot reach the server. Try again shortly.');
  });
  if (response.ok) return response;
  const problem = Problem.safeParse(await response.json().catch(() => null)).data;
  throw problem ? new ApiError(problem) : new Error(`The server answered ${response.status}. Try again shortly.`);
}

export async function listMethods(): Promise<SignInMethods> {
  return (await send('GET', 'methods')).json() as Promise<SignInMethods>;
}

export async function signInWithKey(key: string, remember: boolean): Promise<void> {
  // Anything else cannot go in a header, and would pass for a broken connection.
  if (!/^[!-~]+$/.test(key)) throw new Error('A key is one word of plain letters, digits and signs. Paste it again.');
  await send('POST', `key?remember=${remember}`, { authorization: `Bearer ${key}` });
}

/** Trades a key that an earlier version left in the browser for a session. */
export async function adoptStoredKey(): Promise<void> {
  for (const storage of [localStorage, sessionStorage]) {
    const key = storage.getItem(STORED_KEY);
    storage.removeItem(STORED_KEY);
    // If it has been revoked, the sign-in page follows.
    if (key) await signInWithKey(key, storage === localStorage).catch(() => undefined);
  }
}

export async function signOut(): Promise<void> {
  await send('POST', 'logout');
  claimTab(null);
  localStorage.setItem(SIGNED_OUT, 'true');
}

/** The provider still knows whoever signed out, so it is told to ask again who is at this computer. */
export const hasSignedOut = (): boolean => localStorage.getItem(SIGNED_OUT) !== null;

/** Views keep unsent forms in the tab's storage. Those outlast an expired session, but never pass to someone else. */
export function claimTab(actor: string | null): void {
  if (sessionStorage.getItem(TAB_OWNER) !== actor) sessionStorage.clear();
  if (actor) sessionStorage.setItem(TAB_OWNER, actor);
}

export function noteSignedIn(): void {
  localStorage.removeItem(SIGNED_OUT);
}
