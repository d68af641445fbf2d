import { Injectable } from '@nestjs/common';
import { benchmarkNamed } from '@tutorgauge/benchmarks';
import { Bus } from '@tutorgauge/bus';
import {
  CACHE_LIFETIME,
  InputError,
  NotFoundError,
  type Plan,
  type Scene,
  type Task,
  type WorkStage,
} from '@tutorgauge/domain';
import { loadProtocols } from '@tutorgauge/models';
import { hashValue, withCurrentMethods } from '@tutorgauge/planning';
import { Log, Scope, Telemetry, Worker } from '@tutorgauge/service';
import {
  isTransient,
  RunLifecycle,
  RunRepository,
  TrialQueue,
  type HeldTrial,
  type Move,
  type RunRow,
} from '@tutorgauge/store';
import { LRUCache } from 'lru-cache';
import { CallAccount } from './call-account';
import { CallFailure, BatchPendingError, RequeueError, BlockedError } from './errors';
import { LeaseService, type Lease } from './lease.service';
import { SceneService } from './scene.service';
import { TrialClaimer, type Claim } from './trial-claimer';

/** A trial in a worker's hands, with all that its next step needs. */
export interface Assignment {
  trial: HeldTrial;
  plan: Plan;
  task: Task;
  scene: Scene;
  account: CallAccount;
}

type Step = (assignment: Assignment) => Promise<Move>;

/** A trial that this many workers took and never moved on is taken to be what killed them. */
const MAX_CLAIMS = 5;

/** What every stage does around its own step: take a trial, load, decide, save, publish. */
@Injectable()
export class TrialWorker {
  private readonly runRows = new LRUCache<string, RunRow>({
    max: 200,
    ...CACHE_LIFETIME,
    ignoreFetchAbort: true,
    fetchMethod: (key) => this.loadRun(key.split(' ')[0]!),
  });

  constructor(
    private readonly queue: TrialQueue,
    private readonly runs: RunRepository,
    private readonly lifecycle: RunLifecycle,
    private readonly scenes: SceneService,
    private readonly leases: LeaseService,
    private readonly bus: Bus,
    private readonly worker: Worker,
    private readonly scope: Scope,
    private readonly log: Log,
    private readonly telemetry: Telemetry,
  ) {}

  /** Gives the handler of a stage's tickets. */
  at(stage: WorkStage, step: Step): () => Promise<void> {
    // A server has the time to load the SDKs before its first trial.
    if (this.scope.only === null) void loadProtocols();
    const claimer = new TrialClaimer(stage, this.queue, this.bus, this.worker, this.scope);
    return async () => {
      const claim = await claimer.claim();
      if (!claim) return;
      const lease = this.leases.take('trial', claim.trial.lease, claim.askedAt);
      const moved = this.advance(stage, claim, lease, step);
      const announced = moved.then((move) => this.announce(stage, claim.trial, move));
      this.worker.finish('trial', announced);
      // A stopped run's trial gives up its slot and its ticket at once. Its call in flight is still stored.
      await Promise.race([moved.catch(() => undefined), lease.withdrawn]);
      claimer.release(claim);
    };
  }

  private async advance(stage: WorkStage, claim: Claim, lease: Lease, step: Step): Promise<Move> {
    try {
      const move = await this.perform(stage, claim, lease, step).catch((error: unknown) =>
        this.recover(stage, claim.trial, error),
      );
      await this.queue.move({ id: claim.trial.id, lease: lease.id, ...move });
      return move;
    } finally {
      lease.drop();
    }
  }

  private async perform(
    stage: WorkStage,
    { trial, run: { id, revision, bounded, batch } }: Claim,
    lease: Lease,
    step: Step,
  ): Promise<Move> {
    if (trial.claims > MAX_CLAIMS)
      throw new CallFailure(`${MAX_CLAIMS} workers in a row stopped while they held this trial.`);
    const run = await this.runRows.fetch(`${id} ${revision}`);
    if (!run) return { stage };
    const { plan, dataset, project_id } = run;
    const account = new CallAccount(
      { project_id, account_id: id, trial_id: trial.id, cell: trial.cell },
      { round: trial.round, bounded, batch, repeated: plan.repeats > 1 },
      (name) => trial.calls.filter((call) => call.step === name),
      lease,
    );
    const scene = await this.scenes.at(dataset, trial.item, plan.settings);
    try {
      return await step({ trial, plan, task: benchmarkNamed(plan.benchmark).task, scene, account });
    } finally {
      await account.close();
    }
  }

  /** A server may go on with a run by itself after an upgrade, so the plan must learn of this build's methods here. */
  private async loadRun(id: string): Promise<RunRow | undefined> {
    const run = await this.runs.find(id);
    if (run && hashValue(withCurrentMethods(run.plan)) !== hashValue(run.plan))
      await this.lifecycle.amend(id, withCurrentMethods);
    return run;
  }

  /** Where a trial goes when its step did not end. */
  private async recover(stage: WorkStage, trial: HeldTrial, error: unknown): Promise<Move> {
    const ids = { run_id: trial.run_id, trial_id: trial.id };
    const failed = (reason: string, raw: string | null = null): Move => ({
      stage: 'failed',
      failure: { role: stage, reason, raw },
    });
    const pause = error instanceof BlockedError ? error.message : error instanceof CallFailure && error.pause;
    if (pause && (await this.lifecycle.pause(trial.run_id, pause))) {
      this.telemetry.pauses.inc();
      this.log.warn('run paused', ids);
    }
    if (error instanceof CallFailure) return failed(error.message, error.raw);
    if (error instanceof InputError) return failed(error.message);
    if (error instanceof BatchPendingError) return { stage: 'batched' };
    if ([RequeueError, NotFoundError, BlockedError].some((kind) => error instanceof kind)) return { stage };
    if (isTransient(error)) {
      this.log.error('trial handed back', error, ids);
      return { stage };
    }
    this.log.error('trial broke its worker', error, ids);
    return failed(
      `Tutorgauge could not handle this trial (${(error as Error).name}). The ${stage} worker's log has the cause.`,
    );
  }

  private async announce(from: WorkStage, { id, run_id }: HeldTrial, { stage, failure }: Move): Promise<void> {
    const published: Promise<void>[] = [];
    if (stage === 'tutor' || stage === 'student' || stage === 'judge')
      published.push(this.bus.publish(stage, { cause: id }));
    if (from !== 'judge' && (stage === 'judge' || stage === 'failed'))
      published.push(this.bus.publish('admit', { run_id }));
    if (stage === 'scored' || stage === 'failed') {
      published.push(this.bus.publish('settle', { run_id }));
      if (failure) this.telemetry.failed.inc({ role: failure.role });
      else this.telemetry.scored.inc();
      this.log.info(`trial ${stage}`, { run_id, trial_id: id, role: failure?.role });
    }
    await Promise.all(published);
  }
}
