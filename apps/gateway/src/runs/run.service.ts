import { Injectable } from '@nestjs/common';
import { Bus } from '@tutorgauge/bus';
import { InputError, type NamingRequest, type RunOptions, type Plan, type StartedRun } from '@tutorgauge/domain';
import { canBatch } from '@tutorgauge/models';
import { calledModels, planContinuation, planResume, reusePolicy, runIdentity, worksAt } from '@tutorgauge/planning';
import { Scope } from '@tutorgauge/service';
import { RunLifecycle, RunRepository, type DatasetRow, type RunRow, type Started } from '@tutorgauge/store';
import type { Principal } from '../access/auth.service';
import { ModelService } from '../planning/model.service';
import { EstimateService } from './estimate.service';
import { RunViews } from './run-views';

/** With no provider to spare, more trials at once only make the store's batches fuller. */
const CONCURRENCY_WITH_NO_CALLS = 256;

/** For a run whose tutor is at an address, behind which another may have been deployed. */
function warnOfEarlierRun({ start, passedOver }: Started): string[] {
  if (start === 'continued') {
    return ['The tutor may have changed since this run began, and its earlier replays are kept. --fresh starts anew.'];
  }
  if (!passedOver) return [];
  return [
    `This is a new run, because run ${passedOver} has all its replays and the tutor may have changed since. ` +
      `To finish that one instead, use \`tutorgauge runs resume ${passedOver}\`.`,
  ];
}

function budgetAfter({ budget_usd }: RunOptions, earlier: Pick<RunRow, 'budget_usd'> | null): number | null {
  return budget_usd === undefined ? (earlier?.budget_usd ?? null) : budget_usd;
}

@Injectable()
export class RunService {
  constructor(
    private readonly runs: RunRepository,
    private readonly lifecycle: RunLifecycle,
    private readonly choice: ModelService,
    private readonly estimates: EstimateService,
    private readonly views: RunViews,
    private readonly scope: Scope,
    private readonly bus: Bus,
  ) {}

  /** Starts a run, or continues or reuses the one with the plan's identity. */
  async start(
    principal: Principal,
    dataset: DatasetRow,
    plan: Plan,
    { fresh, name, tags, ...runOptions }: RunOptions & NamingRequest & { fresh?: boolean },
  ): Promise<StartedRun> {
    const identity = runIdentity(plan);
    const reuse = reusePolicy(plan, fresh);
    const earlier = await this.runs.findReusable(principal.project.id, identity, reuse);
    // This look serves only to refuse early. The lifecycle decides about an earlier run, under its lock.
    if (earlier?.status !== 'complete') await this.requireRunnable(principal, plan, runOptions, earlier);
    const isBounded = earlier?.status !== 'complete' && budgetAfter(runOptions, earlier) !== null;
    const ofBudget = isBounded ? (await this.estimates.estimate(dataset, plan, { ...runOptions, fresh })).warnings : [];
    const defaultConcurrency = plan.hosts.length === 0 ? CONCURRENCY_WITH_NO_CALLS : undefined;
    const started = await this.lifecycle.start(
      {
        project_id: principal.project.id,
        dataset_id: dataset.id,
        identity,
        plan,
        runOptions,
        naming: { name, tags },
        defaultConcurrency,
        reuse,
      },
      (stored) => planContinuation(stored, plan),
    );
    return this.announce(principal, started, [
      ...(reuse === 'replaying' ? warnOfEarlierRun(started) : []),
      ...ofBudget,
    ]);
  }

  async resume(principal: Principal, run: RunRow, runOptions: RunOptions): Promise<StartedRun> {
    if (run.status === 'complete') return this.announce(principal, { id: run.id, start: 'reused' });
    if (!worksAt(run.plan, 'judge')) {
      throw new InputError(
        `Run ${run.id} was imported, so it has nothing to resume. \`runs rejudge\` scores its replays.`,
      );
    }
    const refresh = (stored: Plan): Plan => planResume(this.choice.catalog(principal), stored);
    await this.requireRunnable(principal, refresh(run.plan), runOptions, run);
    return this.announce(principal, await this.lifecycle.resume(run.id, runOptions, refresh));
  }

  private requireRunnable(
    { project }: Principal,
    plan: Plan,
    runOptions: RunOptions,
    earlier: Pick<RunRow, 'budget_usd'> | null,
  ): Promise<void> {
    if (runOptions.batch && !canBatch(plan.judge)) {
      throw new InputError(
        `${plan.judge.name} has no batch API. Use a judge at OpenAI or Anthropic, or leave out --batch.`,
      );
    }
    const { tutor, student, judge } = calledModels(plan);
    const bounded = (budgetAfter(runOptions, earlier) ?? project.monthly_cap_usd) !== null;
    return this.choice.requireCallable({ replay: tutor, student, judge }, bounded);
  }

  private async announce({ project }: Principal, { id, start }: Started, warnings: string[] = []): Promise<StartedRun> {
    if (start !== 'reused') this.scope.add(id);
    const run = await this.views.view(await this.runs.get(project.id, id));
    if (start !== 'reused') await this.bus.publish('plan', { run_id: id });
    return { ...run, start, warnings };
  }
}
