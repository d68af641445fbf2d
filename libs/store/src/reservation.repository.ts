import { batched } from './batcher';
import { THIS_MONTH, type CallOwner } from './call.repository';
import type { Database, Query } from './database';
import { ReservationRow } from './entities';

/** A budget or a monthly cap, and how much of it is gone or promised. */
export interface SpendingLimit {
  kind: 'budget' | 'cap';
  limit: number;
  spent: number;
  reserved: number;
}

/** `wait`: calls in flight may yet leave room. `unwanted`: the run has stopped. */
export type ReservationResult = 'granted' | { refused: SpendingLimit } | 'wait' | 'unwanted';

interface NewReservation {
  /** Also the id of its lease. */
  id: string;
  owner: CallOwner;
  usd: number;
}

/** Sets money aside before a call, so that no number of workers can overspend between them. */
export class ReservationRepository {
  constructor(private readonly database: Database) {}

  readonly reserve = batched((requests: NewReservation[]) =>
    this.database.transaction(async ({ query }): Promise<ReservationResult[]> => {
      const projectIds = [...new Set(requests.map(({ owner }) => owner.project_id))];
      await query('SELECT FROM project WHERE id = ANY($1) ORDER BY id FOR NO KEY UPDATE', [projectIds]);
      const { allowances, stopped } = await readAllowances(
        query,
        projectIds,
        requests.map(({ owner }) => owner.account_id),
      );
      const granted: object[] = [];
      const answers = requests.map(({ id, owner: { project_id, account_id }, usd }): ReservationResult => {
        if (stopped.has(account_id)) return 'unwanted';
        const limits = [allowances.get(account_id), allowances.get(project_id)].filter((limit) => limit !== undefined);
        const tight = limits.filter(({ limit, spent, reserved }) => spent + reserved + usd > limit);
        // Calls in flight usually cost less than was reserved, so a request waits for them. It is refused only when
        // none is left, and so a run pauses with every answer stored and counted.
        const refused = tight.find(({ reserved }) => reserved === 0);
        if (tight.length > 0) return refused ? { refused } : 'wait';
        for (const limit of limits) limit.reserved += usd;
        granted.push({ id, project_id, account_id, usd });
        return 'granted';
      });
      if (granted.length > 0)
        await query(
          `INSERT INTO reservation (id, project_id, account_id, usd, lease, renewed_at)
           SELECT id, project_id, account_id, usd, id, now() FROM json_populate_recordset(NULL::reservation, $1::text::json)`,
          [JSON.stringify(granted)],
        );
      return answers;
    }),
  );

  async release(id: string): Promise<void> {
    await this.database.retryTransient(() => this.database.table(ReservationRow).delete({ id }));
  }
}

/** One statement, so that a call which is stored meanwhile counts as reserved or as spent, never as neither. */
async function readAllowances(
  query: Query,
  projectIds: string[],
  accountIds: string[],
): Promise<{ allowances: Map<string, SpendingLimit>; stopped: Set<string> }> {
  const rows = await query<SpendingLimit & { id: string; stopped: boolean }>(
    `WITH held AS (
       SELECT project_id, account_id, usd FROM reservation
       UNION ALL SELECT project_id, run_id, reserved_usd FROM batch_request WHERE project_id = ANY($1))
     SELECT id, 'budget' AS kind, budget_usd AS "limit", status <> 'running' AS stopped,
       (SELECT coalesce(sum(cost_usd), 0) FROM spending WHERE account_id = run.id) AS spent,
       (SELECT coalesce(sum(usd), 0) FROM held WHERE account_id = run.id) AS reserved
     FROM run WHERE id = ANY($2)
     UNION ALL SELECT id, 'budget', budget_usd, false,
       (SELECT coalesce(sum(cost_usd), 0) FROM spending WHERE account_id = job.id),
       (SELECT coalesce(sum(usd), 0) FROM held WHERE account_id = job.id)
     FROM job WHERE id = ANY($2) AND budget_usd IS NOT NULL
     UNION ALL SELECT id, 'cap', monthly_cap_usd, false,
       (SELECT coalesce(sum(cost_usd), 0) FROM spending WHERE project_id = project.id AND month = ${THIS_MONTH}),
       (SELECT coalesce(sum(usd), 0) FROM held WHERE project_id = project.id)
     FROM project WHERE id = ANY($1)`,
    [projectIds, accountIds],
  );
  return {
    allowances: new Map(rows.filter(({ limit }) => limit !== null).map((row) => [row.id, row])),
    stopped: new Set(rows.filter(({ stopped }) => stopped).map(({ id }) => id)),
  };
}
