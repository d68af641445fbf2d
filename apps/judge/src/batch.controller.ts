import { Controller } from '@nestjs/common';
import { Bus, OnQueue } from '@tutorgauge/bus';
import type { Call, Message, Prompt } from '@tutorgauge/domain';
import {
  CallError,
  computeCost,
  Models,
  QueueFullError,
  UndecidedBatchError,
  UnsureBatchError,
  type BatchResult,
} from '@tutorgauge/models';
import {
  ATTEMPTS,
  describeInvalidJudge,
  LeaseService,
  readAnswer,
  RequeueError,
  TRIALS_TO_PROVE,
} from '@tutorgauge/runtime';
import { Log, Scope, Telemetry } from '@tutorgauge/service';
import {
  BatchRepository,
  CallRepository,
  newId,
  RunLifecycle,
  RunRepository,
  type BatchRequest,
  type RunRow,
} from '@tutorgauge/store';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';

type StoredPrompt = Omit<Prompt, 'shape'> & {
  shape?: { name: string; schema: z.core.JSONSchema.JSONSchema };
  max_output_tokens?: number;
};

/** Requests are gathered until they stop coming, or the first has waited this long. */
const GATHER = { quietSeconds: 1, longestSeconds: 60 };
/** With prompts of up to 100 KB, this stays within the providers' 200 MB. */
const REQUESTS_IN_BATCH = 2000;
const MAX_SENDINGS = 3;
const LONGEST_POLL_MS = 60_000;
const QUEUE_WAIT_MS = { first: 1000, longest: 300_000 };

const toPrompt = ({ shape, ...prompt }: StoredPrompt): Prompt => ({
  ...prompt,
  shape: shape && { name: shape.name, schema: z.fromJSONSchema(shape.schema) },
});

/** Takes a run's judge calls through its provider's batch API. All that it knows is in the database. */
@Controller()
export class BatchController {
  private readonly polls = new LRUCache<string, { first: number; next: number }>({ max: 10_000 });

  constructor(
    private readonly runs: RunRepository,
    private readonly lifecycle: RunLifecycle,
    private readonly batches: BatchRepository,
    private readonly calls: CallRepository,
    private readonly models: Models,
    private readonly bus: Bus,
    private readonly leases: LeaseService,
    private readonly scope: Scope,
    private readonly log: Log,
    private readonly telemetry: Telemetry,
  ) {}

  @OnQueue('batch')
  async tend({ run_id }: Message<'batch'>): Promise<void> {
    const isOurs = this.scope.has(run_id);
    const run = await this.runs.find(run_id);
    if (!run) return;
    try {
      await this.resolveDoubts(run);
      for (const batchId of await this.batches.listBatchIds(run.id))
        if (run.status === 'cancelled' || this.isDue(batchId)) await this.collect(run, batchId);
      if (isOurs && run.status === 'running' && run.batch) await this.send(run);
    } catch (error) {
      if (!(error instanceof CallError)) throw error;
      if (error.kind === 'failed') this.log.error('batch API failed', error, { run_id });
      else if (isOurs && (await this.lifecycle.pause(run.id, error.message))) {
        this.telemetry.pauses.inc();
        this.log.warn('run paused', { run_id });
      }
    }
    for (const cause of await this.batches.wake(run.id)) await this.bus.publish('judge', { cause });
  }

  /** A batch can take a day, so the older it is, the less often it is asked after. */
  private isDue(batchId: string): boolean {
    const now = Date.now();
    const { first, next } = this.polls.get(batchId) ?? { first: now, next: now };
    if (now < next) return false;
    this.polls.set(batchId, { first, next: now + Math.min((now - first) / 10, LONGEST_POLL_MS) });
    return true;
  }

  /** A batch can be larger than the whole queue, so the next is smaller as well as later. */
  private async backOff(run: RunRow, refused: number): Promise<void> {
    const before = run.batch_backoff?.waitMs;
    const waitMs = Math.min(before ? before * 2 : QUEUE_WAIT_MS.first, QUEUE_WAIT_MS.longest);
    await this.batches.setBackoff(run, { size: Math.ceil(refused / 2), waitMs, until: Date.now() + waitMs });
    this.log.warn('batch queue full', { run_id: run.id, requests: refused });
  }

  private async send(run: RunRow): Promise<void> {
    const { size = REQUESTS_IN_BATCH, until = 0 } = run.batch_backoff ?? {};
    if (Date.now() < until) return;
    const [key, askedAt] = [newId(), performance.now()];
    const requests = await this.batches.claimUnsent<StoredPrompt>(run.id, key, GATHER, size);
    if (requests.length === 0) return;
    const lease = this.leases.take('batch_request', key, askedAt);
    try {
      const { judge } = run.plan;
      const limit = requests.find(({ prompt }) => prompt.max_output_tokens)?.prompt.max_output_tokens;
      const prompts = requests.map(({ id, prompt }) => ({ id, prompt: toPrompt(prompt) }));
      const model = { ...judge, max_output_tokens: judge.max_output_tokens ?? limit };
      const batchId = await this.models.submitBatch(model, prompts, key, lease);
      this.log.info('batch sent', { run_id: run.id, batch_id: batchId, requests: requests.length });
      // This worker was away for so long that another found no batch, and sent the requests itself.
      if (!(await this.batches.resolve(run.id, key, batchId))) await this.models.cancelBatch(judge, batchId);
    } catch (error) {
      if (error instanceof RequeueError || error instanceof UndecidedBatchError) return;
      if (!(error instanceof CallError)) throw error;
      if (!(error instanceof UnsureBatchError)) await this.batches.resolve(run.id, key, null);
      if (error instanceof QueueFullError) return await this.backOff(run, requests.length);
      // Trying again for ever would hide the cause from the user.
      throw new CallError('setup', `A batch could not be sent; --no-batch goes on without one. ${error.message}`);
    } finally {
      // A sending that has no outcome is now in doubt.
      await this.batches.release(key).finally(() => lease.drop());
    }
  }

  /** Asks the provider for the batches whose ids never came back. Only requests that it does not have are sent again. */
  private async resolveDoubts(run: RunRow): Promise<void> {
    for (const sending of await this.batches.listInDoubt(run.id)) {
      if (run.status !== 'cancelled' && !this.isDue(sending.key)) continue;
      const found = await this.models.findBatch(run.plan.judge, sending).catch((error: unknown) => {
        // `--no-batch` must be a way on, even while the batch API cannot be asked.
        if (run.batch || !(error instanceof CallError)) throw error;
        this.log.error('batch in doubt given up', error, { run_id: run.id });
        return null;
      });
      if (found !== 'undecided') await this.batches.resolve(run.id, sending.key, found?.id ?? null);
    }
  }

  private async collect(run: RunRow, batchId: string): Promise<void> {
    const { judge } = run.plan;
    if (run.status === 'cancelled') await this.models.cancelBatch(judge, batchId);
    const result = await this.models.readBatch(judge, batchId);
    if (!result) return;
    const id = newId();
    const requests = await this.batches.claimSent<StoredPrompt>(run.id, batchId, id);
    const lease = this.leases.take('batch_request', id);
    try {
      await this.store(run, result, requests, id);
    } finally {
      await this.batches.release(id).finally(() => lease.drop());
    }
  }

  private async store(
    run: RunRow,
    result: BatchResult,
    requests: BatchRequest<StoredPrompt>[],
    lease: string,
  ): Promise<void> {
    const { judge } = run.plan;
    const { answers } = result;
    const answered = requests.filter(({ id }) => answers.has(id));
    await Promise.all(
      answered.map(({ id, trial_id, cell, step, attempt, reserved_usd }) => {
        const answer = answers.get(id)!;
        const cost_usd = computeCost(judge, answer.usage, { batch: true });
        const call: Call = { ...answer, step, attempt, role: 'judge', model: judge.name, cost_usd };
        this.telemetry.answered(judge, call);
        const owner = { project_id: run.project_id, account_id: run.id, trial_id, cell };
        return this.calls.record({ owner, call, charge_usd: cost_usd ?? reserved_usd, requestId: id });
      }),
    );
    // An answered batch has left room in the queue.
    const backoff = answered.length > 0 && run.batch_backoff;
    if (backoff)
      await this.batches.setBackoff(run, {
        size: Math.min(Math.ceil(backoff.size * 1.5), REQUESTS_IN_BATCH),
        waitMs: 0,
        until: 0,
      });

    const unanswered = requests.filter(({ id }) => !answers.has(id));
    const hasTrial = ({ trial_id }: BatchRequest): boolean => trial_id !== null;
    const erased = unanswered.filter((request) => !hasTrial(request)).map(({ id }) => id);
    await this.batches.unsend(lease, erased, true);
    await this.handleUnanswered(run, result, unanswered.filter(hasTrial), lease);
    await this.requireValidAnswer(run, result, answered.filter(hasTrial));
  }

  /** Sends each again, fails its trial, or throws the error that pauses the run. */
  private async handleUnanswered(
    run: RunRow,
    result: BatchResult,
    requests: BatchRequest<StoredPrompt>[],
    lease: string,
  ): Promise<void> {
    const { judge } = run.plan;
    const [again, untried]: [string[], string[]] = [[], []];
    let blocking: CallError | undefined;
    for (const {
      id,
      sent,
      prompt: { shape, ...prompt },
    } of requests) {
      const error = blocking ?? (await this.models.findBatchError(judge, result, { id, prompt }));
      if (error && (error.kind !== 'failed' || error instanceof QueueFullError)) {
        blocking = error;
        untried.push(id);
      } else if (error) await this.batches.giveUp(lease, id, error.message, error.raw);
      else if (sent < MAX_SENDINGS) again.push(id);
      else
        await this.batches.giveUp(lease, id, `${judge.name} left the request unanswered in ${MAX_SENDINGS} batches.`);
    }
    if (blocking instanceof QueueFullError) await this.backOff(run, untried.length);
    await this.batches.unsend(lease, again, true);
    await this.batches.unsend(lease, untried, false);
    if (blocking && !(blocking instanceof QueueFullError)) throw blocking;
  }

  /** No trial fails before its third batch, which is too late to stop paying a judge that gives no valid answer. */
  private async requireValidAnswer(
    run: RunRow,
    { answers }: BatchResult,
    answered: BatchRequest<StoredPrompt>[],
  ): Promise<void> {
    // Only first attempts show the judge as it is: a batch of retries holds its hardest cases.
    const firsts = answered.filter(({ attempt }) => attempt % ATTEMPTS === 0);
    if (firsts.length < TRIALS_TO_PROVE) return;
    let reason = '';
    for (const { id, prompt } of firsts) {
      const reading = readAnswer(answers.get(id)!, toPrompt(prompt).shape!.schema);
      if ('value' in reading) return;
      reason = describeInvalidJudge(run.plan.judge.name, reading);
    }
    if (!(await this.calls.outcomesOfStep(run.id, firsts[0]!.step)).scored) throw new CallError('setup', reason);
  }
}
