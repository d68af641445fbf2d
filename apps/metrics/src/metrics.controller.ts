import { setTimeout as sleep } from 'node:timers/promises';
import { Controller } from '@nestjs/common';
import { OnQueue, OnQuestion } from '@tutorgauge/bus';
import type { Answered, Asked, Counts, Message } from '@tutorgauge/domain';
import { Log } from '@tutorgauge/service';
import { coalesced, RunLifecycle, RunRepository, TrialRepository, type RunRow } from '@tutorgauge/store';
import { LRUCache } from 'lru-cache';
import { ComparisonService } from './comparison.service';
import { GateService } from './gate/gate.service';
import { LeaderboardService } from './leaderboard.service';
import { SummaryService } from './summary.service';

const SETTLE_SPACING_MS = 100;
/** A running run's summary stays in use for this many times as long as it took to make. */
const REST_FACTOR = 20;
const PATIENCE_MS = 200;
const LONGEST_SUMMARY_MS = 120_000;

@Controller()
export class MetricsController {
  private readonly resting = new LRUCache<string, true>({ max: 1000 });

  constructor(
    private readonly runs: RunRepository,
    private readonly lifecycle: RunLifecycle,
    private readonly trials: TrialRepository,
    private readonly summaries: SummaryService,
    private readonly comparisons: ComparisonService,
    private readonly gates: GateService,
    private readonly boards: LeaderboardService,
    private readonly log: Log,
  ) {}

  @OnQueue('settle')
  settle({ run_id }: Message<'settle'>): Promise<void> {
    return this.closeIfDone(run_id);
  }

  private readonly closeIfDone = coalesced(async (run_id) => {
    const isDue = (await this.runs.isReadyToClose(run_id)) || (await this.runs.isOutdated(run_id));
    const run = isDue && (await this.runs.find(run_id));
    if (!run) return;
    const summary = await this.summaries.summarise(run, { withBaselines: true });
    if (run.summary_outdated) await this.lifecycle.resummarise(run, summary);
    else if (await this.lifecycle.close(run_id, summary, run.erased_trials.length))
      this.log.info('run closed', { run_id });
  }, SETTLE_SPACING_MS);

  @OnQuestion('metrics.summarise')
  async summarise({ run_id }: Asked<'metrics.summarise'>): Promise<Answered<'metrics.summarise'>> {
    const run = await this.runs.find(run_id);
    if (!run || run.finished_at) return {};
    if (run.status !== 'running') await this.refresh(run);
    else if (!this.resting.has(run_id)) {
      // A large run's reader gets the summary before this one, so that the run opens as quickly as a small one.
      const refreshing = this.refresh(run).catch((error: unknown) =>
        this.log.error('summary failed', error, { run_id }),
      );
      await Promise.race([refreshing, sleep(PATIENCE_MS)]);
    }
    return {};
  }

  private async refresh(run: RunRow): Promise<void> {
    const started = performance.now();
    this.resting.set(run.id, true, { ttl: LONGEST_SUMMARY_MS });
    try {
      const ended = (cells: Counts[]): string => cells.map(({ scored, failed }) => `${scored} ${failed}`).join();
      if (run.summary && ended(run.summary.cells) === ended(await this.trials.counts(run.id))) return;
      const summary = await this.summaries.summarise(run, { withBaselines: false });
      await this.runs.saveInterimSummary(run.id, summary, run.erased_trials.length);
    } finally {
      this.resting.set(run.id, true, { ttl: Math.ceil((performance.now() - started) * REST_FACTOR) });
    }
  }

  @OnQuestion('metrics.compare')
  compare({ project_id, ...request }: Asked<'metrics.compare'>): Promise<Answered<'metrics.compare'>> {
    return this.comparisons.compare(project_id, request);
  }

  @OnQuestion('metrics.gate')
  gate({ project_id, ...request }: Asked<'metrics.gate'>): Promise<Answered<'metrics.gate'>> {
    return this.gates.check(project_id, request);
  }

  @OnQuestion('metrics.leaderboard')
  leaderboard({ project_id, ...query }: Asked<'metrics.leaderboard'>): Promise<Answered<'metrics.leaderboard'>> {
    return this.boards.rank(project_id, query);
  }
}
