import { ApiError, awaitJob, type Client } from '@tutorgauge/client';
import { InputError, type Job } from '@tutorgauge/domain';
import { dollars } from '../terminal/format';
import { note } from '../terminal/output';

/** The status with which the server says that its database has no room, even to be read. */
export const isDiskFull = (error: unknown): error is ApiError =>
  error instanceof ApiError && error.problem.status === 507;

/** Waits for a job, saying where its text goes and what it cost. */
export async function awaitResult<Result>(client: Client, started: Job): Promise<Result> {
  if (started.hosts.length > 0) note(`Text goes to ${started.hosts.join(', ')}.`);
  let said: string | undefined;
  const getJob: Client['getJob'] = async (request) => {
    const job = await client.getJob(request).catch((error: unknown) => {
      if (isDiskFull(error)) return { ...started, trouble: error.problem.detail };
      throw error;
    });
    if (job.trouble && job.trouble !== said) note(`Warning: ${(said = job.trouble)}`);
    return job;
  };
  const { failure, result, cost_usd } = await awaitJob({ ...client, getJob }, started);
  if (started.hosts.length > 0) note(`Cost: ${dollars(cost_usd)}.`);
  if (failure) throw failure.bad_input ? new InputError(failure.message) : new Error(failure.message);
  return result as Result;
}
