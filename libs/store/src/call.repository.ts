import type { Call, SessionId, Spending, WorkStage } from '@tutorgauge/domain';
import { batched } from './batcher';
import { CALL_COLUMNS, LATE, toCall, toStoredAnswer, type CallColumns } from './call-row';
import type { Database } from './database';
import { newId } from './ids';
import { storableJson } from './storable';

/** Whose call it is, and who pays: a trial of a run, or a job. */
export interface CallOwner {
  project_id: string;
  /** The run or the job. */
  account_id: string;
  trial_id: string | null;
  cell: number;
}

export interface NewCall {
  owner: CallOwner;
  call: Call;
  /** What counts against a budget, even where the cost is unknown. Null for a built-in part, which is no model. */
  charge_usd: number | null;
  reservationId?: string;
  /** The request in a batch that it answers. Whoever removes that row bills the answer, so it is billed once. */
  requestId?: string;
}

export interface Recorded {
  /** False if an earlier answer stands, or the owner has been deleted. */
  first: boolean;
  /** False once the owner's run has been paused, cancelled or deleted. */
  wanted: boolean;
}

export interface AnswerCount {
  cell: number;
  role: WorkStage;
  model: string;
  answered_by: string | null;
  calls: number;
  refused: number;
  empty: number;
}

/** About what a call and its trial's moves add to the write-ahead log. */
const BYTES_FOR_A_CALL = 12_000;

export const THIS_MONTH = `to_char(now() AT TIME ZONE 'UTC', 'YYYY-MM')`;

const SPENDING = `role, model, sum(calls)::int AS calls, CASE WHEN sum(unpriced) = 0 THEN sum(cost_usd) END AS cost_usd,
  sum(CASE WHEN unpriced = 0 THEN cost_usd ELSE known_usd END) AS known_cost_usd, sum(unpriced)::int AS unpriced_calls,
  json_build_object('input_uncached', sum(input_uncached), 'cache_read', sum(cache_read), 'cache_write', sum(cache_write),
    'output', sum(output), 'reasoning', sum(reasoning)) AS tokens`;

const NEW_CALLS = `json_to_recordset($1::text::json) AS c(project_id text, account_id text, trial_id text, cell int,
  step text, attempt int, role text, model text, reservation_id text, request_id text, answer text, cost_usd float8,
  charge_usd float8, input_uncached float8, cache_read float8, cache_write float8, output float8, reasoning float8)`;

const UNBILLED_IN_BATCH = `answered AS (
    DELETE FROM batch_request WHERE id = ANY(ARRAY(SELECT request_id FROM ${NEW_CALLS})) RETURNING id),
  c AS (SELECT * FROM ${NEW_CALLS} WHERE request_id IS NULL OR request_id IN (SELECT id FROM answered))`;

export class CallRepository {
  /** Names this process's rows of the ledger. Its writes to them go one at a time, and are numbered. */
  private readonly writer = newId();
  private writes = 0;

  constructor(private readonly database: Database) {}

  /**
   * Stores an answer, bills it and frees its reservation, all at once. It goes on trying for as long as the database
   * is away or full, and bills once even if a try whose reply was lost had succeeded.
   */
  readonly record = batched(
    async (calls: NewCall[]): Promise<Recorded[]> => {
      const rows = calls.map(({ owner, call, charge_usd, reservationId, requestId }) => {
        const { step, attempt, role, model, cost_usd, ...answer } = call;
        this.database.spacing.observe(answer.total_ms ?? 0);
        const names = { step, attempt, role, model, reservation_id: reservationId, request_id: requestId };
        const json = storableJson(toStoredAnswer(answer));
        return { answer: json, cost_usd, charge_usd, ...owner, ...names, ...answer.usage };
      });
      // The month is fixed here, so that a second try after midnight meets the row of the first.
      const parameters = [JSON.stringify(rows), new Date().toISOString().slice(0, 7), this.writer, ++this.writes];
      const stored = await this.database.retryTransient(() =>
        this.database.query<{ owner: string; step: string; attempt: number; wanted: boolean }>(
          `WITH ${calls.some(({ requestId }) => requestId) ? UNBILLED_IN_BATCH : `c AS (SELECT * FROM ${NEW_CALLS})`},
         freed AS (DELETE FROM reservation WHERE id = ANY(ARRAY(SELECT reservation_id FROM c))),
         billed AS (
           INSERT INTO spending AS s (account_id, cell, role, model, month, worker_id, project_id, calls, unpriced,
             input_uncached, cache_read, cache_write, output, reasoning, cost_usd, known_usd, last_write)
           SELECT account_id, cell, role, model, $2::text, $3::text, project_id, count(*), count(*) - count(cost_usd),
             coalesce(sum(input_uncached), 0), coalesce(sum(cache_read), 0), coalesce(sum(cache_write), 0),
             coalesce(sum(output), 0), coalesce(sum(reasoning), 0), sum(charge_usd), coalesce(sum(cost_usd), 0), $4::bigint
           FROM c WHERE charge_usd IS NOT NULL GROUP BY account_id, cell, role, model, project_id
           ON CONFLICT (account_id, cell, role, model, month, worker_id) DO UPDATE SET
             calls = s.calls + excluded.calls, unpriced = s.unpriced + excluded.unpriced,
             input_uncached = s.input_uncached + excluded.input_uncached, cache_read = s.cache_read + excluded.cache_read,
             cache_write = s.cache_write + excluded.cache_write, output = s.output + excluded.output,
             reasoning = s.reasoning + excluded.reasoning, cost_usd = s.cost_usd + excluded.cost_usd,
             known_usd = s.known_usd + excluded.known_usd, last_write = excluded.last_write
           WHERE s.last_write < excluded.last_write)
         INSERT INTO call (trial_id, job_id, ${CALL_COLUMNS})
         SELECT trial_id, CASE WHEN trial_id IS NULL THEN account_id END, step, attempt, role, model, answer::json, cost_usd
         FROM c WHERE CASE WHEN trial_id IS NULL THEN (SELECT true FROM job WHERE id = account_id AND status = 'running' FOR KEY SHARE)
                      ELSE (SELECT true FROM trial WHERE id = trial_id FOR KEY SHARE) END
         ON CONFLICT DO NOTHING
         RETURNING coalesce(trial_id, job_id) AS owner, step, attempt,
           coalesce((SELECT status = 'running' FROM run WHERE id = split_part(trial_id, '-', 1)), true) AS wanted`,
          parameters,
        ),
      );
      void this.database.wrote(calls.length * BYTES_FOR_A_CALL).catch(() => undefined);
      const wanted = new Map(stored.map((row) => [`${row.owner} ${row.attempt} ${row.step}`, row.wanted]));
      const outcomes = calls.map(({ owner, call }) => {
        const key = `${owner.trial_id ?? owner.account_id} ${call.attempt} ${call.step}`;
        return { wanted: wanted.get(key) ?? false, first: wanted.delete(key) };
      });
      const late = rows.filter((row, at) => !outcomes[at]!.first && row.charge_usd !== null && !row.request_id);
      if (late.length > 0) await this.keepLate(late);
      return outcomes;
    },
    () => this.database.spacing.ms,
  );

  /** Stores the answers that lost to another, so that each call in the ledger has a row. */
  private async keepLate(rows: object[]): Promise<void> {
    const parameters = [JSON.stringify(rows), `${LATE}${newId()}:`];
    // An equal answer is this one, stored by a try whose reply was lost. The lock keeps its owner from being deleted.
    await this.database.retryTransient(() =>
      this.database.query(
        `INSERT INTO call (trial_id, job_id, ${CALL_COLUMNS})
         SELECT won.trial_id, won.job_id, $2 || c.step, c.attempt, c.role, c.model, c.answer::json, c.cost_usd
         FROM ${NEW_CALLS}, LATERAL (
           SELECT trial_id, job_id FROM call WHERE (trial_id = c.trial_id OR job_id = c.account_id)
           AND step = c.step AND attempt = c.attempt AND answer::text <> c.answer FOR KEY SHARE) won
         ON CONFLICT DO NOTHING`,
        parameters,
      ),
    );
  }

  /** The stored answers to one step of a job. */
  readonly ofJob = batched(async (steps: { job_id: string; step: string }[]): Promise<Call[][]> => {
    const rows = await this.database.query<CallColumns & { n: number }>(
      `SELECT n::int, c.* FROM unnest($1::text[], $2::text[]) WITH ORDINALITY AS s(job, name, n),
       LATERAL (SELECT ${CALL_COLUMNS} FROM call WHERE job_id = job AND step = name ORDER BY attempt) c`,
      [steps.map(({ job_id }) => job_id), steps.map(({ step }) => step)],
    );
    const calls = steps.map((): Call[] => []);
    for (const { n, ...row } of rows) calls[n - 1]?.push(toCall(row));
    return calls;
  });

  /** Removes the id of the tutor's session from a stored answer, and gives it. Only one caller ever gets it. */
  async takeSession(owner: CallOwner, { step, attempt }: Call): Promise<SessionId | undefined> {
    const call = `${owner.trial_id === null ? 'job_id' : 'trial_id'} = $1 AND step = $2 AND attempt = $3`;
    const [row] = await this.database.query<{ id: SessionId }>(
      `WITH held AS (
         SELECT answer -> 'session_id' AS id FROM call WHERE ${call} AND answer -> 'session_id' IS NOT NULL FOR UPDATE),
       taken AS (
         UPDATE call SET answer = (answer::jsonb - 'session_id')::json FROM held WHERE ${call} RETURNING held.id)
       SELECT id FROM taken`,
      [owner.trial_id ?? owner.account_id, step, attempt],
    );
    return row?.id;
  }

  /** The timings of a run's calls to its tutors, from up to 2,000 of its trials. */
  tutorTimes(runId: string): Promise<{ cell: number; first_token_ms: number | null; total_ms: number | null }[]> {
    return this.database.query(
      `SELECT cell, (answer ->> 'first_token_ms')::float8 AS first_token_ms, (answer ->> 'total_ms')::float8 AS total_ms
       FROM (SELECT id, cell FROM trial WHERE run_id = $1 ORDER BY position LIMIT 2000) t,
       LATERAL (SELECT answer FROM call WHERE trial_id = t.id AND role = 'tutor' LIMIT 99) c`,
      [runId],
    );
  }

  /** Of a run's trials that were asked this step: whether one is scored, and how many have failed. */
  async outcomesOfStep(runId: string, step: string): Promise<{ scored: boolean; failed: number }> {
    const asked = 'run_id = $1 AND EXISTS (SELECT FROM call WHERE trial_id = trial.id AND step = $2)';
    const [row] = await this.database.query<{ scored: boolean; failed: number }>(
      `SELECT EXISTS (SELECT FROM trial WHERE stage = 'scored' AND ${asked}) AS scored,
         (SELECT count(*)::int FROM trial WHERE stage = 'failed' AND ${asked}) AS failed`,
      [runId, step],
    );
    return row!;
  }

  /** Counts a run's answers by who gave them. A reply that was blocked, cut off or has events is neither refused nor empty. */
  countAnswers(runId: string): Promise<AnswerCount[]> {
    return this.database.query(
      `SELECT cell, role, model, answered_by, count(*)::int AS calls,
         count(*) FILTER (WHERE stop = 'refused' AND blocked IS NULL)::int AS refused,
         count(*) FILTER (WHERE stop = 'complete' AND text = '' AND events IS NULL)::int AS empty
       FROM trial t, LATERAL (SELECT role, model, answer FROM call WHERE trial_id = t.id OFFSET 0) c,
         json_to_record(answer) AS a(text text, stop text, blocked text, events json, answered_by text)
       WHERE run_id = $1 GROUP BY cell, role, model, answered_by ORDER BY role DESC, model, answered_by`,
      [runId],
    );
  }

  /** What a run or job has used, by cell, role and model. */
  sumSpending(accountId: string): Promise<(Spending & { cell: number })[]> {
    return this.database.query(
      `SELECT cell, ${SPENDING} FROM spending WHERE account_id = $1 GROUP BY cell, role, model ORDER BY cell, role DESC, model`,
      [accountId],
    );
  }

  spendingInMonth(projectId: string, month: string): Promise<Spending[]> {
    return this.database.query(
      `SELECT ${SPENDING} FROM spending WHERE project_id = $1 AND month = $2 GROUP BY role, model ORDER BY model, role`,
      [projectId, month],
    );
  }
}
