import type { Calibration, ExplanationResult, JobKind } from '@tutorgauge/domain';
import { In, IsNull, Not } from 'typeorm';
import type { Transaction } from '../database';
import { CallRow, DatasetRow, JobRow } from '../entities';
import type { Sealer } from '../sealer';
import { withoutKeys, type ErasedPart } from './erase-items';

const BUILDS: JobKind[] = ['dataset', 'freeze', 'import'];

/** SQL for the uploads of project $1 that are whole and wait for no build. */
export const WAITING_UPLOADS = `upload WHERE project_id = $1 AND listing IS NOT NULL AND NOT EXISTS (
  SELECT FROM job WHERE upload_id = upload.id AND status = 'running' AND kind IN ('dataset', 'import'))`;

/**
 * Nothing says whose words are in an upload, a job's stored calls or its failure, so those of the whole project go. A
 * build that is under way starts again, and then knows the new blocks.
 */
export async function clearUnfinishedWork(transaction: Transaction, sealer: Sealer, project_id: string): Promise<void> {
  const { query, table } = transaction;
  await table(JobRow).delete({ project_id, status: 'failed' });
  const failure = sealer.sealJson({ message: 'An erasure deleted its upload. Start it again.', bad_input: false });
  await table(JobRow).update(
    { project_id, status: 'running', kind: In<JobKind>(['calibration', 'preview']) },
    { status: 'failed', failure, input: null, lease: null },
  );
  await table(JobRow).update({ project_id, status: 'running', kind: In(BUILDS) }, { lease: null, claims: 0 });
  await table(DatasetRow).delete({ project_id, building_job_id: Not(IsNull()) });
  await query(`DELETE FROM ${WAITING_UPLOADS}`, [project_id]);
  for (const name of ['preview', 'preview_transcript'])
    await query(`DELETE FROM ${name} WHERE upload_id IN (SELECT id FROM upload WHERE project_id = $1)`, [project_id]);
  // An explanation is of one run, and cannot go on without the patterns that it was given.
  await query(`DELETE FROM call WHERE job_id IN (SELECT id FROM job WHERE project_id = $1 AND kind <> 'explanation')`, [
    project_id,
  ]);
}

/** A judge that has read a trial may quote it in any pattern. Call it while the trials are still there. */
export async function withdrawPatterns({ query, table }: Transaction, run_id: string, items: number[]): Promise<void> {
  await table(JobRow).delete({ run_id, kind: 'explanation', status: 'running' });
  const jobs = await query<{ id: string; result: ExplanationResult; read: number }>(
    `SELECT id, result, (SELECT count(*)::int FROM pattern_assignment JOIN trial t ON t.id = trial_id
                         WHERE job_id = job.id AND t.item = ANY($2)) AS read
     FROM job WHERE run_id = $1 AND kind = 'explanation' AND status = 'complete'`,
    [run_id, items],
  );
  for (const { id, result, read } of jobs.filter((job) => job.read > 0 || job.result.failed > 0)) {
    await table(CallRow).delete({ job_id: id });
    const patterns = result.patterns.map((_, at) => ({
      title: `Pattern ${at + 1}`,
      description: 'Its description was deleted, since the judge had read a lesson that was erased later.',
      suggestion: 'Explain the run again.',
    }));
    await table(JobRow).update(
      { id },
      { result: { ...result, missed: result.missed - read, patterns }, subject: null },
    );
  }
}

/** The figures stay: they are sums, and the rows that agreed were never stored. */
export async function eraseCalibrationRows({ table }: Transaction, id: string, keys: string[]): Promise<void> {
  const job = await table(JobRow).findOne({ where: { id }, lock: { mode: 'for_no_key_update' } });
  if (!job) return;
  const result = job.result as Calibration;
  const disagreements = result.disagreements.filter(({ key }) => !keys.includes(key));
  const disagreement_count = result.disagreement_count - (result.disagreements.length - disagreements.length);
  await table(JobRow).update({ id }, { result: { ...result, disagreements, disagreement_count, failures: [] } });
}

/** A build's result repeats its dataset's findings, and a search's lists transcripts. */
export async function eraseInResults({ table }: Transaction, project_id: string, parts: ErasedPart[]): Promise<void> {
  const kind = In<JobKind>(['dataset', 'freeze', 'erasure']);
  for (const { id, result } of await table(JobRow).findBy({ project_id, kind, status: 'complete' })) {
    const cleared = withoutKeys(result, parts);
    if (JSON.stringify(cleared) !== JSON.stringify(result)) await table(JobRow).update({ id }, { result: cleared });
  }
}
