import { awaitJob, type Client } from '@tutorgauge/client';
import type { Job } from '@tutorgauge/domain';

/** Waits for a job. Its failure is thrown, so that a query or a mutation shows it. */
export async function jobResult<Result>(client: Client, started: Job, signal?: AbortSignal): Promise<Result> {
  const { result, failure } = await awaitJob(client, started, signal);
  if (failure) throw new Error(failure.message);
  return result as Result;
}
