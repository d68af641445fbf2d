import { Injectable } from '@nestjs/common';
import { InputError, isBuiltinName, isMiss, totalCost } from '@tutorgauge/domain';
import type { DryRun, Explanation, ExplanationRequest, ExplanationResult, Job, JobInputs } from '@tutorgauge/domain';
import { canMiss, type MeanMetric, type TypicalCall } from '@tutorgauge/domain';
import { computeCost } from '@tutorgauge/models';
import { CallEstimator, hashValue, modelIdentity } from '@tutorgauge/planning';
import { MissedTrialService } from '@tutorgauge/runtime';
import { Scoring } from '@tutorgauge/scorers';
import {
  explanationPrompts,
  tallyPatterns,
  TRIALS_FOR_PATTERNS,
  TRIALS_IN_A_CALL,
  typicalAssignCall,
  typicalPatternsCall,
} from '@tutorgauge/scorers/explanation';
import { seeded } from '@tutorgauge/stats';
import { CallRepository, DismissalRepository, ExplanationRepository, TrialRepository } from '@tutorgauge/store';
import type { JobRow, RunRow } from '@tutorgauge/store';
import type { Principal } from '../access/auth.service';
import { JobService } from '../jobs/job.service';
import { listHosts, ModelService } from '../planning/model.service';
import { warnOfBudget } from '../runs/estimate.service';

type Order = JobInputs['explanation'];

/** Chooses the misses that a judge is to explain, prices that, and shows what it found. */
@Injectable()
export class ExplanationService {
  constructor(
    private readonly trials: TrialRepository,
    private readonly dismissals: DismissalRepository,
    private readonly explanations: ExplanationRepository,
    private readonly calls: CallRepository,
    private readonly missed: MissedTrialService,
    private readonly models: ModelService,
    private readonly jobs: JobService,
  ) {}

  async start(principal: Principal, run: RunRow, request: ExplanationRequest): Promise<Job> {
    const input = await this.order(principal, run, request);
    if (input.trials.length === 0) throw new InputError(`Run ${run.id} has no miss to explain.`);
    const stored = !request.fresh && (await this.explanations.findBySubject(run.id, input.subject));
    if (stored) return this.jobs.view(stored);
    const order = { input, run_id: run.id, needs: { judge: [input.judge] }, budget_usd: request.budget_usd };
    return this.jobs.start(principal, 'explanation', order);
  }

  /** A reading that is stored takes no call. */
  async estimate(principal: Principal, run: RunRow, request: ExplanationRequest): Promise<DryRun> {
    const order = await this.order(principal, run, request);
    const stored = !request.fresh && (await this.explanations.findBySubject(run.id, order.subject));
    const context = this.missed.context(run, order);
    const estimator = new CallEstimator<'judge'>((model, usage) => computeCost(model, usage));
    const add = (call: TypicalCall): void =>
      estimator.add({ role: 'judge', model: order.judge, ...call, cached: call.head ?? 0 });
    for (let first = 0; !stored && first < order.trials.length; first += TRIALS_FOR_PATTERNS) {
      const trials = await this.missed.load(run, order.trials.slice(first, first + TRIALS_FOR_PATTERNS));
      if (first === 0) add(typicalPatternsCall(context, trials));
      while (trials.length > 0) add(typicalAssignCall(context, trials.splice(0, TRIALS_IN_A_CALL)));
    }
    const total = estimator.total();
    return {
      ...total,
      trials: order.trials.length,
      hosts: total.calls > 0 ? listHosts([order.judge]) : [],
      earlier: null,
      warnings: request.budget_usd == null ? [] : warnOfBudget(request.budget_usd, total.cost_usd, 'reading'),
    };
  }

  async view({ id, run_id, result, created_at }: JobRow): Promise<Explanation> {
    const { patterns, ...about } = result as ExplanationResult;
    return {
      ...about,
      ...tallyPatterns(patterns, await this.explanations.assignments(id)),
      id,
      run_id: run_id!,
      caveat: `This is a model's reading of the misses, by ${about.judge}, and no measurement. Each quotation was checked against its trial. The suggestions are untested.`,
      cost_usd: totalCost(await this.calls.sumSpending(id)),
      created_at: created_at.toISOString(),
    };
  }

  private async order(principal: Principal, run: RunRow, request: ExplanationRequest): Promise<Order> {
    const { cell = null, judge: name = run.plan.judge.name } = request;
    if (run.status === 'running')
      throw new InputError(`Run ${run.id} is still running. Explain its misses once it has stopped.`);
    if (cell !== null && cell >= run.plan.cells.length)
      throw new InputError(`Run ${run.id} has no such cell. It has ${run.plan.cells.length}.`);
    if (isBuiltinName(name))
      throw new InputError(`${name} cannot group misses into patterns. Name a language model as the judge.`);
    const judge = request.judge
      ? this.models.languageModel(principal, name, 'judge')
      : this.models.catalog(principal).current(run.plan.judge);
    const scoring = Scoring.load(run.plan);
    const asked = request.metrics?.map((metric) => scoring.missableMetric(metric));
    const metrics = scoring.metrics.filter(canMiss).filter((metric) => asked?.includes(metric) ?? metric.headline);

    const all = await this.findMissed(run, cell, metrics);
    const trials = seeded(run.id).shuffle(all).slice(0, request.sample);
    const choice = { metrics: metrics.map((metric) => metric.name), cell, missed: all.length, trials };
    const subject = hashValue([choice, modelIdentity(judge), explanationPrompts]);
    return { ...choice, run_id: run.id, judge, subject };
  }

  private async findMissed(run: RunRow, cell: number | null, metrics: MeanMetric[]): Promise<Order['trials']> {
    const dismissed = await Promise.all(metrics.map(({ name }) => this.dismissals.dismissedPositions(run.id, name)));
    const found: Order['trials'] = [];
    for await (const { position, marks } of this.trials.outcomes(run, cell ?? undefined)) {
      const missed = metrics.filter((metric, at) => marks && isMiss(metric, marks) && !dismissed[at]!.has(position));
      if (missed.length > 0) found.push({ position, metrics: missed.map(({ name }) => name) });
    }
    return found;
  }
}
