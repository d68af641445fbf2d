import { changeNaming, NotFoundError } from '@tutorgauge/domain';
import type { NamingChange, Plan, RunOptions, RunStatus, Summary } from '@tutorgauge/domain';
import { Any, In, type FindOptionsWhere } from 'typeorm';
import { runsWithProvider } from './batch.repository';
import type { Database, Transaction } from './database';
import { tagsDiffer } from './dataset.repository';
import { DatasetRow, ProjectRow, RunRow, TrialRow, type EventRow } from './entities';
import { recordEvent } from './event.repository';
import { finishedCells } from './finished-cells';
import { newId } from './ids';
import { READY_TO_CLOSE, standsIn, type Reuse } from './run.repository';
import { asJson } from './storable';
import { now } from './time';

export const DEFAULT_CONCURRENCY = 16;

export interface NewRun {
  project_id: string;
  dataset_id: string;
  identity: string;
  plan: Plan;
  runOptions: RunOptions;
  /** It also applies to an earlier run that stands in. */
  naming?: NamingChange;
  /** For a new run whose options name none. A run that is continued keeps its own. */
  defaultConcurrency?: number;
  reuse: Reuse;
}

export interface Started {
  id: string;
  start: 'new' | 'continued' | 'reused';
  /** An earlier run with this identity that has work left, and was not continued. */
  passedOver?: string;
}

/**
 * Gives the plan with which a stored run goes on. It is called while the run's row is locked. Trials know their cell
 * by its index, so it must keep the stored order of cells.
 */
export type ContinueWith = (stored: Plan) => Plan;

type LockedRun = Omit<RunRow, 'dataset'>;

/**
 * Makes every change of a run's status and every deletion of a run. Each method locks the run, records an event in the
 * same transaction, and says whether it was this call that made the change.
 */
export class RunLifecycle {
  constructor(private readonly database: Database) {}

  /** Starts a run, or continues or reuses the latest one with its identity. */
  start(run: NewRun, continueWith: ContinueWith): Promise<Started> {
    const { project_id, dataset_id, identity, runOptions, reuse } = run;
    return this.database.transaction(async (transaction) => {
      // Two equal requests at once must not both start a run.
      await transaction.table(ProjectRow).find({ where: { id: project_id }, lock: { mode: 'for_no_key_update' } });
      const earlier = reuse === 'none' ? null : await lockLatest(transaction, { project_id, identity });
      if (!earlier || !(await standsIn(transaction, earlier, reuse))) {
        const created = await create(transaction, run);
        return earlier && earlier.status !== 'complete' ? { ...created, passedOver: earlier.id } : created;
      }
      if (run.naming) await rename(transaction, earlier, run.naming);
      // The two datasets hold the same items, and whoever asks expects the tags of the one that they named.
      if (earlier.dataset_id !== dataset_id && (await tagsDiffer(transaction, earlier.dataset_id, dataset_id)))
        await transaction.table(RunRow).update({ id: earlier.id }, { dataset_id });
      return reopen(transaction, earlier, runOptions, continueWith);
    });
  }

  resume(id: string, runOptions: RunOptions, continueWith: ContinueWith): Promise<Started> {
    return this.database.transaction(async (transaction) => {
      const run = await lockLatest(transaction, { id });
      if (!run) throw new NotFoundError(`Run ${id} has been deleted.`);
      return reopen(transaction, run, runOptions, continueWith);
    });
  }

  /** Changes the plan of a run that is under way, and nothing else about it. */
  amend(id: string, continueWith: ContinueWith): Promise<void> {
    return this.database.transaction(async (transaction) => {
      const run = await lockLatest(transaction, { id });
      if (run) await transaction.table(RunRow).update({ id }, { plan: asJson(continueWith(run.plan)) });
    });
  }

  /** Changes a run's name and tags, whatever its status. */
  rename(id: string, change: NamingChange): Promise<void> {
    return this.database.transaction(async (transaction) => {
      const run = await lockLatest(transaction, { id });
      if (run) await rename(transaction, run, change);
    });
  }

  /** The first reason to pause stands. It can quote a provider, so it is no part of the event. */
  pause(id: string, reason: string): Promise<boolean> {
    return this.stop(id, ['running'], 'paused', reason);
  }

  cancel(id: string): Promise<boolean> {
    return this.stop(id, ['running', 'paused'], 'cancelled', null);
  }

  /** Does nothing if a trial has been retried since the summary was made, or more than `erased` have been erased. */
  close(id: string, summary: Summary, erased = 0): Promise<boolean> {
    const total = (count: 'scored' | 'failed'): number => summary.cells.reduce((sum, cell) => sum + cell[count], 0);
    const [scored, failed] = [total('scored'), total('failed')];
    const status = failed > 0 ? 'incomplete' : 'complete';
    return this.database.transaction(async (transaction) => {
      const runs = transaction.table(RunRow);
      const run = await lockLatest(transaction, { id });
      if (!run || !(await runs.createQueryBuilder('run').where({ id }).andWhere(READY_TO_CLOSE).getExists()))
        return false;
      if (run.erased_trials.length !== erased) return false;
      if ((await transaction.table(TrialRow).countBy({ run_id: id, stage: 'failed' })) !== failed) return false;
      await runs.update({ id }, { status, reason: null, summary: asJson(summary), finished_at: now });
      await record(transaction, run, 'run.finished', {
        status,
        scored,
        failed,
        cells: finishedCells(run.plan, summary),
      });
      return true;
    });
  }

  /** Replaces a finished run's summary after an erasure. Does nothing if the run has changed since it was read. */
  resummarise({ id, finished_at, erased_trials }: RunRow, summary: Summary): Promise<void> {
    const status = summary.cells.some(({ failed }) => failed > 0) ? 'incomplete' : 'complete';
    return this.database.transaction(async (transaction) => {
      const run = await lockLatest(transaction, { id, summary_outdated: true });
      if (run?.erased_trials.length !== erased_trials.length || Number(run.finished_at) !== Number(finished_at)) return;
      await transaction.table(RunRow).update({ id }, { status, summary: asJson(summary), summary_outdated: false });
    });
  }

  /** Deletes these runs, except those `kept` because a provider still has a batch of theirs. */
  async deleteRuns(ids: string[]): Promise<{ deleted: string[]; kept: string[] }> {
    const outcome = await this.database.transaction(async (transaction) => {
      const runs = await lockForDeletion(transaction, { id: Any(ids) });
      const kept = await runsWithProvider(transaction, ids);
      const free = runs.filter(({ id }) => !kept.includes(id));
      return { deleted: await remove(transaction, free), kept };
    });
    if (outcome.deleted.length > 0) await this.database.reclaim();
    return outcome;
  }

  /** Deletes these datasets with their runs. Gives null, and deletes nothing, while a provider has a batch of one. */
  async deleteDatasets(ids: string[]): Promise<{ versions: number; runs: number } | null> {
    const outcome = await this.database.transaction(async (transaction) => {
      const datasets = transaction.table(DatasetRow);
      // With the datasets locked, no run can start on them and then be deleted without an event.
      const where = { id: Any(ids) };
      const found = await datasets.find({ where, order: { id: 'ASC' }, lock: { mode: 'pessimistic_write' } });
      const runs = await lockForDeletion(transaction, { dataset_id: Any(ids) });
      const runIds = runs.map(({ id }) => id);
      if ((await runsWithProvider(transaction, runIds)).length > 0) return null;
      await remove(transaction, runs);
      await datasets.delete(where);
      for (const { id, project_id, name, version } of found)
        await recordEvent(transaction, {
          project_id,
          type: 'dataset.deleted',
          subject_id: id,
          data: { name, version },
        });
      return { versions: found.length, runs: runs.length };
    });
    if (outcome?.versions) await this.database.reclaim();
    return outcome;
  }

  private stop(id: string, from: RunStatus[], status: 'paused' | 'cancelled', reason: string | null): Promise<boolean> {
    return this.database.transaction(async (transaction) => {
      const run = await lockLatest(transaction, { id, status: In(from) });
      if (!run) return false;
      await transaction.table(RunRow).update({ id }, { status, reason });
      await record(transaction, run, `run.${status}`);
      return true;
    });
  }
}

type RunKey = Pick<RunRow, 'id' | 'project_id'>;

function lockLatest({ table }: Transaction, where: FindOptionsWhere<RunRow>): Promise<LockedRun | null> {
  const lock = { mode: 'for_no_key_update' } as const;
  return table(RunRow).findOne({ where, order: { seq: 'DESC' }, lock, loadEagerRelations: false });
}

function lockForDeletion({ table }: Transaction, where: FindOptionsWhere<RunRow>): Promise<RunKey[]> {
  const [select, lock] = [{ id: true, project_id: true }, { mode: 'pessimistic_write' } as const];
  return table(RunRow).find({ select, where, order: { id: 'ASC' }, lock, loadEagerRelations: false });
}

function record(transaction: Transaction, run: RunKey, type: EventRow['type'], data?: EventRow['data']): Promise<void> {
  return recordEvent(transaction, { project_id: run.project_id, subject_id: run.id, type, data });
}

async function rename({ table }: Transaction, run: LockedRun, change: NamingChange): Promise<void> {
  await table(RunRow).update({ id: run.id }, changeNaming(run, change));
}

async function create(transaction: Transaction, run: NewRun): Promise<Started> {
  const { project_id, dataset_id, identity, plan, runOptions, defaultConcurrency = DEFAULT_CONCURRENCY } = run;
  const dataset = await transaction
    .table(DatasetRow)
    .findOne({ select: { id: true }, where: { id: dataset_id }, lock: { mode: 'for_key_share' } });
  if (!dataset) throw new NotFoundError('The dataset has been deleted.');
  const id = newId();
  const { concurrency = defaultConcurrency, budget_usd, batch } = runOptions;
  const naming = changeNaming({ name: null, tags: {} }, run.naming ?? {});
  await transaction
    .table(RunRow)
    .insert({ id, project_id, dataset_id, identity, ...naming, plan: asJson(plan), concurrency, budget_usd, batch });
  await record(transaction, { id, project_id }, 'run.started', { dataset_id });
  return { id, start: 'new' };
}

/** Sets a run going again, with its failed trials back where they broke off. An option that is not given stays. */
async function reopen(
  transaction: Transaction,
  run: LockedRun,
  { concurrency, budget_usd, batch }: RunOptions,
  continueWith: ContinueWith,
): Promise<Started> {
  const { id } = run;
  if (run.status === 'complete') return { id, start: 'reused' };
  const plan = continueWith(run.plan);
  const open = {
    status: 'running',
    reason: null,
    trouble: null,
    finished_at: null,
    summary: null,
    summary_outdated: false,
  } as const;
  await transaction.table(RunRow).update({ id }, { ...open, plan: asJson(plan), concurrency, budget_usd, batch });
  await retryFailedTrials(transaction, id, plan);
  if (run.status !== 'running') await record(transaction, run, 'run.resumed');
  return { id, start: 'continued' };
}

async function retryFailedTrials({ query }: Transaction, id: string, plan: Plan): Promise<void> {
  if (plan.kind === 'import') return;
  // The run whose replays this one judges may have played more of them since.
  if (plan.kind === 'rejudge') {
    await query(
      `UPDATE trial t SET replay = (SELECT replay FROM trial WHERE id = $2 || '-' || t.position)
       WHERE run_id = $1 AND stage = 'failed' AND replay IS NULL`,
      [id, plan.run_id],
    );
  }
  await query(
    `UPDATE trial SET stage = CASE WHEN replay IS NULL THEN 'planned' ELSE 'judge' END,
       failure = NULL, round = round + 1, claims = 0
     WHERE run_id = $1 AND stage = 'failed' AND (replay IS NOT NULL OR $2)`,
    [id, plan.kind === 'play'],
  );
}

async function remove(transaction: Transaction, runs: RunKey[]): Promise<string[]> {
  const ids = runs.map(({ id }) => id);
  await transaction.table(RunRow).delete({ id: Any(ids) });
  for (const run of runs) await record(transaction, run, 'run.deleted');
  return ids;
}
