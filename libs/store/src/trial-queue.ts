import type { Call, Failure, Marks, Stage, StoredVerdict, WorkStage } from '@tutorgauge/domain';
import { batched } from './batcher';
import { CALLS_OF_TRIAL, toCall, type CallColumns } from './call-row';
import type { Database } from './database';
import type { TrialRow } from './entities';
import { takenBy } from './lease.repository';
import { nestedJson } from './nested-json';

export interface HeldTrial extends Pick<
  TrialRow,
  'id' | 'run_id' | 'cell' | 'item' | 'round' | 'claims' | 'replay' | 'verdicts'
> {
  lease: string;
  calls: Call[];
}

/** What can change while a run is under way. */
export interface RunningRun {
  id: string;
  project_id: string;
  /** Changes whenever the run's row does, so a cached plan can be checked. */
  revision: string;
  concurrency: number;
  batch: boolean;
  /** Whether a budget or a monthly cap applies. */
  bounded: boolean;
}

export interface ClaimRequest {
  stage: WorkStage;
  limit: number;
  /** How many trials of each run the worker already holds at this stage. */
  held: Record<string, number>;
  /** How many more it has room for, if that is fewer than the run's concurrency allows. */
  room?: Record<string, number>;
  only: string[] | null;
}

export interface Move {
  stage: Stage;
  replay?: unknown;
  verdicts?: StoredVerdict[];
  marks?: Marks;
  failure?: Failure;
}

/** SQL for 48 random bits. It is short because every turn of every trial adds one to an index. */
const NEW_LEASE = 'right(gen_random_uuid()::text, 12)';

/** Hands trials to workers and moves them on. A trial has at most one lease, and only that can move it. */
export class TrialQueue {
  constructor(private readonly database: Database) {}

  /** The least time between two claims. */
  get spacingMs(): number {
    return this.database.spacing.ms;
  }

  /** Takes waiting trials, first from the runs of which the worker holds least, up to each run's concurrency. */
  async claim({
    stage,
    limit,
    held,
    room = {},
    only,
  }: ClaimRequest): Promise<{ trials: HeldTrial[]; runs: RunningRun[] }> {
    const [row] = await this.database.query<{
      trials: (Omit<HeldTrial, 'calls'> & { calls: CallColumns[] | null })[] | null;
      runs: RunningRun[] | null;
    }>(
      `WITH runs AS (
         SELECT r.id, project_id, r.xmin::text AS revision, concurrency, batch, coalesce(($4::text::json ->> r.id)::int, 0) AS held,
           budget_usd IS NOT NULL OR (SELECT monthly_cap_usd IS NOT NULL FROM project WHERE id = project_id) AS bounded
         FROM run r WHERE status = 'running' AND ($5::text[] IS NULL OR r.id = ANY($5))),
       claimed AS (
         UPDATE trial t SET ${takenBy(NEW_LEASE)}, claims = claims + 1 WHERE id = ANY(ARRAY(
           SELECT waiting.id FROM runs r, LATERAL (
             SELECT id, position FROM trial WHERE run_id = r.id AND stage = $1 AND stage <> 'scored' AND lease IS NULL
             ORDER BY position LIMIT greatest(least(r.concurrency - r.held, ($2::text::json ->> r.id)::int, $3), 0)
             FOR NO KEY UPDATE SKIP LOCKED) waiting
           ORDER BY r.held + row_number() OVER (PARTITION BY r.id ORDER BY position), random() LIMIT $3))
         RETURNING id, lease, run_id, cell, item, round, claims, replay, verdicts, ${CALLS_OF_TRIAL} AS calls)
       SELECT (SELECT json_agg(claimed) FROM claimed) AS trials, (SELECT json_agg(runs) FROM runs) AS runs`,
      [stage, JSON.stringify(room), limit, JSON.stringify(held), only],
    );
    const trials = (row?.trials ?? []).map((trial) => ({ ...trial, calls: (trial.calls ?? []).map(toCall) }));
    return { trials, runs: row?.runs ?? [] };
  }

  /** Lets go of a trial at its next stage. Does nothing if the lease has ended. */
  readonly move = batched(
    async (moves: (Move & { id: string; lease: string })[]): Promise<void[]> => {
      const rows = moves.map(({ id, lease, stage, replay, verdicts, marks, failure }) => ({
        id,
        lease,
        stage,
        replay: nestedJson(replay),
        verdicts: nestedJson(verdicts),
        marks: nestedJson(marks),
        failure: nestedJson(failure),
      }));
      await this.database.retryTransient(() =>
        this.database.query(
          `UPDATE trial t SET stage = m.stage, lease = NULL, claims = 0, replay = coalesce(m.replay::json, t.replay),
           verdicts = coalesce(m.verdicts::json, t.verdicts), marks = m.marks::json, failure = m.failure::json
         FROM json_to_recordset($1::text::json) AS m(id text, lease text, stage text, replay text, verdicts text, marks text, failure text)
         WHERE t.id = ANY($2) AND t.id = m.id AND t.lease = m.lease`,
          [JSON.stringify(rows), moves.map(({ id }) => id)],
        ),
      );
      return [];
    },
    () => this.spacingMs,
  );

  /** Starts planned trials until the run has as many replays in progress as it may. Returns their ids. */
  admit(runId: string): Promise<string[]> {
    return this.database.transaction(async ({ query }) => {
      const [run] = await query<{ concurrency: number }>(
        `SELECT concurrency FROM run WHERE id = $1 AND status = 'running' FOR NO KEY UPDATE`,
        [runId],
      );
      if (!run) return [];
      const admitted = await query<{ id: string }>(
        `UPDATE trial SET stage = 'tutor' WHERE id = ANY(ARRAY(
           SELECT id FROM trial WHERE run_id = $1 AND stage = 'planned' ORDER BY position
           LIMIT greatest(0, $2 - (SELECT count(*) FROM trial WHERE run_id = $1 AND stage IN ('tutor', 'student')))))
         RETURNING id`,
        [runId, run.concurrency],
      );
      return admitted.map(({ id }) => id);
    });
  }

  /** Whether a worker holds any of the run's trials. */
  async isWorkedOn(runId: string): Promise<boolean> {
    return (
      (await this.database.query('SELECT FROM trial WHERE run_id = $1 AND lease IS NOT NULL LIMIT 1', [runId])).length >
      0
    );
  }

  /** How many trials of these runs are at each stage that has a queue. */
  countOpen(runIds: string[]): Promise<{ queue: WorkStage; count: number }[]> {
    return this.database.query(
      `SELECT stage AS queue, count(*)::int FROM trial
       WHERE run_id = ANY($1) AND stage IN ('tutor', 'student', 'judge') GROUP BY stage`,
      [runIds],
    );
  }
}
