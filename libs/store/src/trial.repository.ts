import {
  NotFoundError,
  type Call,
  type Counts,
  type Failure,
  type Marks,
  type MeanMetric,
  type MissQuery,
  type Page,
  type Stage,
  type StoredVerdict,
  type TrialQuery,
  type TrialSummary,
} from '@tutorgauge/domain';
import { CALLS_OF_TRIAL, toCall, type CallColumns } from './call-row';
import type { Database } from './database';
import type { RunRow } from './entities';
import { nestedJson } from './nested-json';
import { byPosition, toPage } from './paging';

export interface NewTrial {
  /** The default is the one after the trial before. */
  position?: number;
  cell: number;
  item: number;
  repeat: number;
  stage: Stage;
  replay?: unknown;
  verdicts?: StoredVerdict[];
  marks?: Marks;
  failure?: Failure;
}

export type TrialOutcome = TrialSummary & { cluster: string };
export type FullTrial = TrialOutcome & { replay: unknown; verdicts: StoredVerdict[]; calls: Call[] };
type RunKey = Pick<RunRow, 'id' | 'dataset_id'>;

const OUTCOME = 't.id, t.position, t.cell, t.repeat, t.item, t.stage, t.marks, t.failure, i.key, i.label, i.cluster';
const FULL = `${OUTCOME}, t.replay, coalesce(t.verdicts, '[]') AS verdicts, ${CALLS_OF_TRIAL} AS calls`;
const WITH_ITEM = `trial t, LATERAL (SELECT key, label, cluster, tags FROM item WHERE dataset_id = $2 AND position = t.item LIMIT 1) i`;
/** SQL for the positions of the erased items of run $1's dataset. The lock waits for an erasure that is under way. */
const ERASED_ITEMS = `SELECT (erased ->> 'position')::int FROM (
  SELECT erased_items FROM dataset WHERE id = (SELECT dataset_id FROM run WHERE id = $1) FOR SHARE) d,
  json_array_elements(erased_items) erased`;
const INSERT_ROWS = 1000;

type FullRow = Omit<FullTrial, 'calls'> & { calls: CallColumns[] | null };
const toFull = (row: FullRow): FullTrial => ({ ...row, calls: (row.calls ?? []).map(toCall) });

/** Makes and reads trials. `TrialQueue` moves them. */
export class TrialRepository {
  constructor(private readonly database: Database) {}

  /** Stores a run's trials, in the order of playing, except those of erased items. Doing it again, or twice at once, changes nothing. */
  async plan(runId: string, trials: Iterable<NewTrial> | AsyncIterable<NewTrial>): Promise<void> {
    let rows: object[] = [];
    const flush = async (): Promise<void> => {
      const json = JSON.stringify(rows);
      rows = [];
      await this.database.query(
        `INSERT INTO trial (id, run_id, position, cell, item, repeat, stage, replay, verdicts, marks, failure)
         SELECT run.id || '-' || position, run.id, position, cell, item, repeat, stage,
           replay::json, verdicts::json, marks::json, failure::json
         FROM run, json_to_recordset($2::text::json) AS r(position int, cell int, item int, repeat int, stage text,
           replay text, verdicts text, marks text, failure text)
         WHERE run.id = $1 AND item NOT IN (${ERASED_ITEMS}) ON CONFLICT DO NOTHING`,
        [runId, json],
      );
      await this.database.wrote(json.length * 4);
    };
    let position = 0;
    for await (const { replay, verdicts, marks, failure, ...trial } of trials) {
      const json = {
        replay: nestedJson(replay),
        verdicts: nestedJson(verdicts),
        marks: nestedJson(marks),
        failure: nestedJson(failure),
      };
      position = trial.position ?? position + 1;
      if (rows.push({ ...trial, ...json, position }) === INSERT_ROWS) await flush();
    }
    await flush();
    await this.database.query('UPDATE run SET has_trials = true WHERE id = $1', [runId]);
  }

  async counts(runId: string): Promise<(Counts & { cell: number })[]> {
    return this.database.query(
      `SELECT cell, count(*)::int AS planned, count(*) FILTER (WHERE stage = 'scored')::int AS scored, count(*) FILTER (WHERE stage = 'failed')::int AS failed
       FROM trial WHERE run_id = $1 GROUP BY cell ORDER BY cell`,
      [runId],
    );
  }

  async list(run: RunKey, { cursor, limit, order, ...only }: TrialQuery): Promise<Page<TrialOutcome>> {
    const rows = await this.database.query<TrialOutcome>(
      `SELECT ${OUTCOME} FROM ${WITH_ITEM}
       WHERE t.run_id = $1 AND ($3::int IS NULL OR t.position ${order === 'asc' ? '>' : '<'} $3)
         AND ($5::int IS NULL OR t.cell = $5) AND ($6::int IS NULL OR t.item = $6)
         AND ($7::text IS NULL OR i.label = $7) AND ($8::text IS NULL OR t.stage = $8)
         AND ($9::text IS NULL OR (t.marks ->> $9)::float8 <> 0)
         AND ($10::text IS NULL OR coalesce((t.marks ->> $10)::float8, 0) = 0)
         AND ($11::text IS NULL OR i.tags ->> split_part($11, '=', 1) = substr($11, strpos($11, '=') + 1))
       ORDER BY t.position ${order === 'asc' ? 'ASC' : 'DESC'} LIMIT $4`,
      [run.id, run.dataset_id, cursor === undefined ? null : Number(cursor), limit + 1].concat(
        [only.cell, only.item, only.label, only.stage, only.with_mark, only.without_mark, only.tag].map(
          (value) => value ?? null,
        ),
      ),
    );
    return toPage(rows, limit, ({ position }) => position);
  }

  /** The trials that missed a metric, worst first and then in order. The cursor is the last one's position. */
  async missed(
    run: RunKey,
    { sum, count, lowerIsBetter }: MeanMetric,
    { cursor, limit, cell }: Omit<MissQuery, 'metric'>,
  ): Promise<Page<TrialOutcome & Pick<FullTrial, 'verdicts'>>> {
    const mean = `coalesce((t.marks ->> $3)::float8, 0) / nullif((t.marks ->> $4)::float8, 0)`;
    const value = lowerIsBetter ? `(1 - ${mean})` : `(${mean})`;
    const last = `(SELECT ${value} FROM trial t WHERE t.run_id = $1 AND t.position = $7)`;
    const select = (condition: string, order: string): Promise<(TrialOutcome & Pick<FullTrial, 'verdicts'>)[]> =>
      this.database.query(
        `SELECT ${OUTCOME}, t.verdicts FROM ${WITH_ITEM}
         WHERE t.run_id = $1 AND t.position IN (
           SELECT t.position FROM trial t
           WHERE t.run_id = $1 AND ($5::int IS NULL OR t.cell = $5) AND ${value} < 1 AND ${condition}
           ORDER BY ${order} LIMIT $6)
         ORDER BY ${order}`,
        [run.id, run.dataset_id, sum, count, cell ?? null, limit + 1, Number(cursor ?? 0)],
      );
    // The rest of the cursor's level is read along the index. So only a page that starts a level reads the whole run.
    const rest = cursor === undefined ? [] : await select(`${value} = ${last} AND t.position > $7`, 't.position');
    const better = rest.length > limit ? [] : await select(`${value} > coalesce(${last}, -1)`, `${value}, t.position`);
    return toPage([...rest, ...better], limit, ({ position }) => position);
  }

  /** Every trial of a run or cell, without its text. */
  outcomes(run: RunKey, cell?: number): AsyncIterable<TrialOutcome> {
    return byPosition(
      async (after) => (await this.list(run, { cursor: String(after), limit: 2000, order: 'asc', cell })).items,
    );
  }

  async get(run: RunKey & Pick<RunRow, 'erased_trials'>, position: number): Promise<FullTrial> {
    const [row] = await this.database.query<FullRow>(
      `SELECT ${FULL} FROM ${WITH_ITEM} WHERE t.run_id = $1 AND t.position = $3`,
      [run.id, run.dataset_id, position],
    );
    if (row) return toFull(row);
    throw new NotFoundError(
      run.erased_trials.some((erased) => erased.position === position)
        ? `Trial ${position} was erased on request. The run's scores are worked out without it.`
        : `Run ${run.id} has no trial ${position}.`,
    );
  }

  /** The trials at these positions, in the order given, with their text and without their calls. */
  at(
    runId: string,
    positions: number[],
  ): Promise<Pick<FullTrial, 'position' | 'item' | 'replay' | 'verdicts' | 'marks'>[]> {
    return this.database.query(
      `SELECT position, item, replay, coalesce(verdicts, '[]') AS verdicts, marks FROM trial
       WHERE run_id = $1 AND position = ANY($2::int[]) ORDER BY array_position($2::int[], position)`,
      [runId, positions],
    );
  }

  /** Every trial of a run or cell, with its text and calls. */
  each(run: RunKey, cell?: number): AsyncIterable<FullTrial> {
    return byPosition(async (after) => {
      const rows = await this.database.query<FullRow>(
        `SELECT ${FULL} FROM ${WITH_ITEM} WHERE t.run_id = $1 AND t.position > $3 AND ($4::int IS NULL OR t.cell = $4)
         ORDER BY t.position LIMIT 100`,
        [run.id, run.dataset_id, after, cell ?? null],
      );
      return rows.map(toFull);
    });
  }

  /** The verdicts that two runs with the same trials both have. */
  verdictPairs(
    runId: string,
    otherId: string,
  ): AsyncIterable<{ position: number; verdicts: StoredVerdict[]; other: StoredVerdict[] }> {
    return byPosition((after) =>
      this.database.query(
        `SELECT t.position, t.verdicts, o.verdicts AS other FROM trial t JOIN trial o ON o.id = $2 || '-' || t.position
         WHERE t.run_id = $1 AND t.position > $3 AND t.stage = 'scored' AND o.stage = 'scored' ORDER BY t.position LIMIT 500`,
        [runId, otherId, after],
      ),
    );
  }
}
