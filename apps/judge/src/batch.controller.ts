import { Controller } from '@nestjs/common';
import { Bus, OnQueue } from '@tutorgauge/bus';
import type { Call, Message, Prompt } from '@tutorgauge/domain';
import { CallError, computeCost, Models } from '@tutorgauge/models';
import { Log, Scope, Telemetry, Worker } from '@tutorgauge/service';
import { BatchRepository, CallRepository, RunLifecycle, RunRepository, type RunRow } from '@tutorgauge/store';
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
    private readonly worker: Worker,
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

  private async send(run: RunRow): Promise<void> {
    const requests = await this.batches.claimUnsent<StoredPrompt>(run.id, this.worker.id, GATHER, REQUESTS_IN_BATCH);
    if (requests.length === 0) return;
    const ids = requests.map(({ id }) => id);
    let batchId: string | null = null;
    try {
      const { judge } = run.plan;
      const limit = requests.find(({ prompt }) => prompt.max_output_tokens)?.prompt.max_output_tokens;
      const prompts = requests.map(({ id, prompt: { shape, ...prompt } }) => ({
        id,
        prompt: { ...prompt, shape: shape && { name: shape.name, schema: z.fromJSONSchema(shape.schema) } },
      }));
      batchId = await this.models.submitBatch(
        { ...judge, max_output_tokens: judge.max_output_tokens ?? limit },
        prompts,
      );
      this.log.info('batch sent', { run_id: run.id, batch_id: batchId, requests: ids.length });
    } catch (error) {
      // Trying again for ever would hide the cause from the user.
      if (!(error instanceof CallError)) throw error;
      throw new CallError('setup', `A batch could not be sent; --no-batch goes on without one. ${error.message}`);
    } finally {
      await this.batches.place(ids, batchId);
    }
  }

  private async collect(run: RunRow, batchId: string): Promise<void> {
    const { judge } = run.plan;
    if (run.status === 'cancelled') await this.models.cancelBatch(judge, batchId);
    const answers = await this.models.readBatch(judge, batchId);
    if (!answers) return;
    const requests = await this.batches.claimSent(run.id, batchId, this.worker.id);
    const answered = requests.filter(({ id }) => answers.has(id));
    await Promise.all(
      answered.map(({ id, trial_id, cell, step, attempt, reserved_usd }) => {
        const answer = answers.get(id)!;
        const cost_usd = computeCost(judge, answer.usage, { batch: true });
        const call: Call = { ...answer, step, attempt, role: 'judge', model: judge.name, cost_usd };
        this.telemetry.answered(judge, call);
        const owner = { project_id: run.project_id, account_id: run.id, trial_id, cell };
        return this.calls.record({ owner, workerId: this.worker.id, call, charge_usd: cost_usd ?? reserved_usd });
      }),
    );
    await this.batches.remove(answered.map(({ id }) => id));

    const unanswered = (hopeless: boolean): string[] =>
      requests.filter(({ id, sent }) => !answers.has(id) && sent >= MAX_SENDINGS === hopeless).map(({ id }) => id);
    await this.batches.place(unanswered(false), null);
    await this.batches.giveUp(
      unanswered(true),
      `${judge.name} left the request unanswered in ${MAX_SENDINGS} batches.`,
    );
  }
}
