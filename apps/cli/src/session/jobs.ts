import { awaitJob, type Client } from '@tutorgauge/client';
import { InputError, type Job } from '@tutorgauge/domain';
import { dollars } from '../terminal/format';
import { note } from '../terminal/output';

/** Waits for a job, saying where its text goes and what it cost. */
export async function awaitResult<Result>(client: Client, started: Job): Promise<Result> {
  if (started.hosts.length > 0) note(`Text goes to ${started.hosts.join(', ')}.`);
  const { failure, result, cost_usd } = await awaitJob(client, started);
  if (started.hosts.length > 0) note(`Cost: ${dollars(cost_usd)}.`);
  if (failure) throw failure.bad_input ? new InputError(failure.message) : new Error(failure.message);
  return result as Result;
}
