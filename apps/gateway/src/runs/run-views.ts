import { Injectable } from '@nestjs/common';
import { Bus } from '@tutorgauge/bus';
import { Deployment } from '@tutorgauge/config';
import {
  totalCost,
  UnavailableError,
  type CalibrationSummary,
  type CellScores,
  type Counts,
  type Metric,
  type Progress,
  type Run,
  type Spending,
} from '@tutorgauge/domain';
import {
  calibrationSubject,
  costPerConversation,
  countErasedItems,
  describeOrigin,
  ownScorer,
  runCaveats,
} from '@tutorgauge/planning';
import { metricInfo, Scoring } from '@tutorgauge/scorers';
import { Scope } from '@tutorgauge/service';
import {
  CallRepository,
  Database,
  JobRepository,
  RunRepository,
  TrialRepository,
  type RunRow,
} from '@tutorgauge/store';

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** Runs as the API shows them. */
@Injectable()
export class RunViews {
  constructor(
    private readonly runs: RunRepository,
    private readonly trials: TrialRepository,
    private readonly calls: CallRepository,
    private readonly jobs: JobRepository,
    private readonly database: Database,
    private readonly deployment: Deployment,
    private readonly scope: Scope,
    private readonly bus: Bus,
  ) {}

  /** A run whose summary is up to date, as far as the metrics service can be reached. */
  async current(projectId: string, id: string): Promise<RunRow> {
    const run = await this.runs.get(projectId, id);
    if (run.finished_at) return run;
    await this.bus.ask('metrics.summarise', { run_id: id }).catch((error: unknown) => {
      if (!(error instanceof UnavailableError)) throw error;
    });
    return this.runs.get(projectId, id);
  }

  async progress(run: RunRow): Promise<Progress> {
    return this.toProgress(run, await this.countTrials(run), await this.calls.sumSpending(run.id));
  }

  async view(run: RunRow): Promise<Run> {
    const { plan, dataset, summary } = run;
    const { metrics } = Scoring.load(plan);
    const scorer = plan.scorers[0]!;
    const [counts, spending] = [await this.countTrials(run), await this.calls.sumSpending(run.id)];
    const [calibration = null, ...rubricCalibrations] = await Promise.all(
      plan.scorers.map((spec) => {
        const subject = calibrationSubject(plan.benchmark, plan.judge, spec);
        return this.jobs.latestResult<CalibrationSummary>(run.project_id, 'calibration', subject, 'disagreements');
      }),
    );
    return {
      id: run.id,
      name: run.name,
      tags: run.tags,
      ...(await this.toProgress(run, counts, spending)),
      benchmark: plan.benchmark,
      kind: plan.kind,
      dataset: { name: dataset.name, version: dataset.version, content_hash: plan.dataset_hash, items: dataset.items },
      student: plan.student?.name ?? null,
      judge: plan.judge.name,
      scorer: { name: scorer.name, version: scorer.version },
      scorers: plan.scorers.map(({ name, version }) => ({ name, version })),
      sample: plan.sample,
      trials: plan.repeats,
      erased_items: countErasedItems(run),
      settings: { ...plan.settings, ...ownScorer(plan)?.options },
      concurrency: run.concurrency,
      budget_usd: run.budget_usd,
      batch: run.batch,
      cells: plan.cells.map(({ tutor, mode }, cell) => {
        const ofCell = spending.filter((part) => part.cell === cell);
        const scores = summary?.cells[cell] ?? unscored(metrics);
        // A running run's counts are ahead of its summary, whose reasons would say that nothing was scored.
        const isAwaited = run.status === 'running' && summary?.cells[cell]?.scored === 0;
        return {
          tutor: tutor.name,
          mode: mode.name,
          ...scores,
          ...(isAwaited && { metrics: unscored(metrics).metrics }),
          ...counts[cell]!,
          cost_usd: totalCost(ofCell),
          cost_per_conversation_usd: costPerConversation({ run, index: cell }, ofCell, counts[cell]!),
        };
      }),
      baselines: summary?.baselines ?? [],
      agreement: summary?.agreement ?? null,
      answered_by: summary?.answered_by ?? [],
      metric_info: metrics.map(metricInfo),
      spending: byRoleAndModel(spending),
      hosts: plan.hosts,
      caveats: runCaveats(run),
      calibration,
      rubric_calibrations: rubricCalibrations.filter((found) => found !== null),
      origin: describeOrigin(plan, run.identity),
      created_at: run.created_at.toISOString(),
      finished_at: run.finished_at?.toISOString() ?? null,
    };
  }

  private async countTrials({ id, plan, dataset, summary, finished_at, has_trials }: RunRow): Promise<Counts[]> {
    const stored = finished_at
      ? summary!.cells.map((scores, cell) => ({ ...scores, cell }))
      : has_trials
        ? await this.trials.counts(id)
        : [];
    return plan.cells.map((_, index) => {
      const {
        planned = (plan.sample ?? dataset.items) * plan.repeats,
        scored = 0,
        failed = 0,
      } = stored.find(({ cell }) => cell === index) ?? {};
      return { planned, scored, failed };
    });
  }

  private async toProgress(
    { id, status, reason, trouble }: RunRow,
    counts: Counts[],
    spending: Spending[],
  ): Promise<Progress> {
    const isOrphan = status === 'running' && !this.deployment.cluster && !this.scope.has(id);
    return {
      status,
      reason: isOrphan
        ? `The process that was working on it has ended. \`tutorgauge runs resume ${id}\` continues it.`
        : reason,
      trouble: status === 'running' && !isOrphan ? ((await this.database.disk.findTrouble()) ?? trouble) : null,
      planned: sum(counts.map(({ planned }) => planned)),
      scored: sum(counts.map(({ scored }) => scored)),
      failed: sum(counts.map(({ failed }) => failed)),
      calls: sum(spending.map(({ calls }) => calls)),
      ...addCosts(spending),
    };
  }
}

function addCosts(parts: Spending[]): Pick<Spending, 'cost_usd' | 'known_cost_usd' | 'unpriced_calls'> {
  return {
    cost_usd: totalCost(parts),
    known_cost_usd: sum(parts.map(({ known_cost_usd }) => known_cost_usd)),
    unpriced_calls: sum(parts.map(({ unpriced_calls }) => unpriced_calls)),
  };
}

function unscored(metrics: Metric[]): Omit<CellScores, keyof Counts> {
  const unknown = { value: null, low: null, high: null, n: 0, reason: 'No trial has been summarised yet.' };
  return {
    metrics: Object.fromEntries(metrics.map(({ name }) => [name, unknown])),
    metrics_with_failures: null,
    failures: [],
    breakdowns: {},
    totals: {},
    latency: { first_token_p50_ms: null, total_p50_ms: null },
  };
}

function byRoleAndModel(parts: Spending[]): Spending[] {
  const kinds = new Map(parts.map(({ role, model }) => [`${role} ${model}`, { role, model }]));
  return [...kinds.values()].map(({ role, model }) => {
    const same = parts.filter((part) => part.role === role && part.model === model);
    const tokens = Object.keys(same[0]!.tokens).map((bucket) => [
      bucket,
      sum(same.map((part) => part.tokens[bucket as keyof Spending['tokens']])),
    ]);
    return {
      role,
      model,
      calls: sum(same.map(({ calls }) => calls)),
      tokens: Object.fromEntries(tokens) as Spending['tokens'],
      ...addCosts(same),
    };
  });
}
