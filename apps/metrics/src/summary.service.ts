import { Injectable } from '@nestjs/common';
import type { Agreement, CellScores, Summary } from '@tutorgauge/domain';
import { keptScorers, rejudgedRun } from '@tutorgauge/planning';
import { SceneService } from '@tutorgauge/runtime';
import { Scoring } from '@tutorgauge/scorers';
import { cohenKappa, percentile, sumMarks } from '@tutorgauge/stats';
import { CallRepository, ItemRepository, RunRepository, TrialRepository, type RunRow } from '@tutorgauge/store';
import { Clusters } from './clusters';

const REASONS_SHOWN = 5;

class Tally {
  readonly counts = { planned: 0, scored: 0, failed: 0 };
  readonly scored = new Clusters();
  readonly withMisses = new Clusters();
  readonly failures = new Map<string, CellScores['failures'][number]>();
}

/** Turns a run's trials into its scores. */
@Injectable()
export class SummaryService {
  constructor(
    private readonly runs: RunRepository,
    private readonly trials: TrialRepository,
    private readonly items: ItemRepository,
    private readonly calls: CallRepository,
    private readonly scenes: SceneService,
  ) {}

  async summarise(run: RunRow, { withBaselines }: { withBaselines: boolean }): Promise<Summary> {
    const scoring = Scoring.load(run.plan);
    const tallies = run.plan.cells.map(() => new Tally());
    const played = new Set<number>();
    for await (const { cell, item, cluster, marks, failure } of this.trials.outcomes(run)) {
      const tally = tallies[cell]!;
      played.add(item);
      tally.counts.planned++;
      if (marks) {
        tally.counts.scored++;
        tally.scored.add(cluster, marks);
        tally.withMisses.add(cluster, marks);
      } else if (failure) {
        const { role, reason } = failure;
        tally.counts.failed++;
        tally.failures.set(role + reason, { role, reason, count: (tally.failures.get(role + reason)?.count ?? 0) + 1 });
        tally.withMisses.add(cluster, scoring.worstMarks(await this.scenes.at(run.dataset, item, run.plan.settings)));
      }
    }

    const times = await this.calls.tutorTimes(run.id);
    const { replies, answered_by } = await this.countAnswers(run);
    const cells = tallies.map(({ counts, scored, withMisses, failures }, cell): CellScores => {
      const totals = sumMarks(scored.list());
      const median = (measure: 'first_token_ms' | 'total_ms'): number | null =>
        percentile(
          times.flatMap((time) => (time.cell === cell ? (time[measure] ?? []) : [])),
          50,
        );
      return {
        ...counts,
        metrics: scored.estimates(scoring.metrics),
        metrics_with_failures: counts.failed > 0 ? withMisses.estimates(scoring.metrics) : null,
        failures: [...failures.values()].sort((a, b) => b.count - a.count).slice(0, REASONS_SHOWN),
        replies: replies[cell],
        breakdowns: scoring.breakdowns(totals),
        totals,
        latency: { first_token_p50_ms: median('first_token_ms'), total_p50_ms: median('total_ms') },
      };
    });
    return {
      cells,
      baselines: withBaselines ? await this.baselines(run, played) : [],
      agreement: await this.agreement(run),
      answered_by,
    };
  }

  /** A rejudged run takes these from the run that made its replays, and its kept verdicts. */
  private async countAnswers({
    id,
    plan,
  }: RunRow): Promise<Pick<Summary, 'answered_by'> & { replies: CellScores['replies'][] }> {
    const counts = await this.calls.countAnswers(id);
    const firstId = rejudgedRun(plan);
    const first = firstId === null ? null : await this.runs.find(firstId);
    const earlier = first && (await this.countAnswers(first));
    const inherited = earlier?.answered_by?.filter(({ role }) => role !== 'judge' || keptScorers(plan).length > 0);

    const makers = new Map<string, NonNullable<Summary['answered_by']>[number]>();
    for (const { role, model, answered_by, calls } of [...(inherited ?? []), ...counts]) {
      const key = JSON.stringify([role, model, answered_by]);
      if (answered_by) makers.set(key, { role, model, answered_by, calls: calls + (makers.get(key)?.calls ?? 0) });
    }
    const replies = plan.cells.map((_, index) => {
      const own = counts.filter(({ cell, role }) => cell === index && role === 'tutor');
      const sum = (field: 'calls' | 'refused' | 'empty'): number => own.reduce((total, row) => total + row[field], 0);
      return own.length > 0 ? { total: sum('calls'), refused: sum('refused'), empty: sum('empty') } : undefined;
    });
    return { answered_by: [...makers.values()], replies: earlier?.replies ?? replies };
  }

  private async baselines({ dataset, plan }: RunRow, played: Set<number>): Promise<Summary['baselines']> {
    const scoring = Scoring.load(plan);
    const own = scoring.scorers.find(({ scorer }) => scorer.baselines !== undefined)?.scorer;
    if (!own) return [];
    const shared = await this.scenes.shared(dataset);
    const byName = new Map<string, Clusters>();
    for await (const { item, cluster } of this.items.each(
      dataset.id,
      plan.sample === null ? null : [...played].sort((a, b) => a - b),
    )) {
      for (const [name, marks] of Object.entries(
        own.baselines!({ item, shared, settings: plan.settings }, dataset.counts),
      )) {
        if (!byName.has(name)) byName.set(name, new Clusters());
        byName.get(name)!.add(cluster, marks);
      }
    }
    return [...byName].map(([name, clusters]) => ({ name, metrics: clusters.estimates(own.metrics) }));
  }

  private async agreement({ id, plan }: RunRow): Promise<Agreement | null> {
    const firstId = rejudgedRun(plan);
    if (firstId === null) return null;
    const first = await this.runs.find(firstId);
    if (!first) return {};
    const [scoring, earlier] = [Scoring.load(plan), Scoring.load(first.plan)];
    const pairs: Record<string, [string, string][]> = {};
    for await (const { verdicts, other } of this.trials.verdictPairs(id, firstId)) {
      const before = earlier.decisions(other);
      // A verdict that was taken over would only agree with itself.
      const made = verdicts.filter(({ scorer }) => !keptScorers(plan).includes(scorer));
      for (const [name, decision] of Object.entries(scoring.decisions(made))) {
        if (name in before) (pairs[name] ??= []).push([String(before[name]), String(decision)]);
      }
    }
    return Object.fromEntries(
      Object.entries(pairs).map(([name, both]) => [
        name,
        { n: both.length, agreed: both.filter(([a, b]) => a === b).length / both.length, kappa: cohenKappa(both) },
      ]),
    );
  }
}
