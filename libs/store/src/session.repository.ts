import type { Database } from './database';
import { SessionRow, type PersonRow } from './entities';
import type { Sealer } from './sealer';
import { hashToken, newToken } from './token';

/** One more ends the oldest, so that signing in again and again cannot fill the table. */
const MAX_SESSIONS_OF_ONE = 100;

/** What it takes to ask the provider about a person again, and how soon. */
export interface Recheck {
  refreshToken: string;
  seconds: number;
}

export interface StoredSession {
  key_id: string | null;
  person: Pick<PersonRow, 'id' | 'issuer' | 'subject' | 'name' | 'groups'> | null;
  /** Whether the provider must be asked about the person before the session is used. */
  due: boolean;
}

const inSeconds = (parameter: string): string => `now() + make_interval(secs => ${parameter})`;

/** Browser sessions, by the token in their cookie. They are in the database, so every gateway knows each. */
export class SessionRepository {
  constructor(
    private readonly database: Database,
    private readonly sealer: Sealer,
  ) {}

  /** Returns the token, which is not stored. */
  async create(owner: { person_id?: string; key_id?: string }, seconds: number, recheck?: Recheck): Promise<string> {
    const token = newToken();
    const sealed = recheck && this.sealer.sealJson(recheck.refreshToken);
    await this.database.query(
      `WITH surplus AS (
         DELETE FROM session WHERE hash IN (
           SELECT hash FROM session WHERE person_id = $2 OR key_id = $3
           ORDER BY created_at DESC OFFSET ${MAX_SESSIONS_OF_ONE - 1}))
       INSERT INTO session (hash, person_id, key_id, expires_at, refresh_token, check_at)
       VALUES ($1, $2, $3, ${inSeconds('$4')}, $5, ${inSeconds('$6')})`,
      [
        hashToken(token),
        owner.person_id ?? null,
        owner.key_id ?? null,
        seconds,
        sealed ?? null,
        recheck?.seconds ?? null,
      ],
    );
    return token;
  }

  async find(token: string): Promise<StoredSession | undefined> {
    const [session] = await this.database.query<StoredSession>(
      `SELECT key_id, to_json(person) AS person, coalesce(check_at <= now(), false) AS due
       FROM session LEFT JOIN person ON person.id = person_id WHERE hash = $1 AND expires_at > now()`,
      [hashToken(token)],
    );
    return session;
  }

  /** Gives a due session's refresh token to one caller at a time: a provider may end a session whose token comes twice. */
  async claimCheck(token: string, seconds: number): Promise<string | undefined> {
    const [claimed] = await this.database.query<{ refresh_token: Uint8Array }>(
      `UPDATE session SET checking_until = ${inSeconds('$2')}
       WHERE hash = $1 AND check_at <= now() AND coalesce(checking_until < now(), true) RETURNING refresh_token`,
      [hashToken(token), seconds],
    );
    return claimed && this.sealer.openJson(claimed.refresh_token);
  }

  /** Gives up the claim. With no seconds to wait, the check is still due. */
  async releaseCheck(token: string, { refreshToken, seconds }: Recheck): Promise<void> {
    await this.database.query(
      `UPDATE session SET refresh_token = $2, check_at = ${inSeconds('$3')}, checking_until = NULL WHERE hash = $1`,
      [hashToken(token), this.sealer.sealJson(refreshToken), seconds],
    );
  }

  async delete(token: string): Promise<void> {
    await this.database.table(SessionRow).delete({ hash: hashToken(token) });
  }

  async expire(): Promise<void> {
    await this.database.query('DELETE FROM session WHERE expires_at < now()');
  }
}
