import { Controller } from '@nestjs/common';
import { Bus, OnQueue } from '@tutorgauge/bus';
import { NotFoundError, type Message } from '@tutorgauge/domain';
import { sampled, withErased } from '@tutorgauge/planning';
import { Scoring } from '@tutorgauge/scorers';
import {
  coalesced,
  DismissalRepository,
  ItemRepository,
  RunLifecycle,
  RunRepository,
  TrialQueue,
  TrialRepository,
  type NewTrial,
  type RunRow,
} from '@tutorgauge/store';

const ADMIT_SPACING_MS = 50;

/** Turns a run into trials, and lets them start through the run's window. */
@Controller()
export class PlanController {
  constructor(
    private readonly runs: RunRepository,
    private readonly lifecycle: RunLifecycle,
    private readonly items: ItemRepository,
    private readonly trials: TrialRepository,
    private readonly dismissals: DismissalRepository,
    private readonly queue: TrialQueue,
    private readonly bus: Bus,
  ) {}

  @OnQueue('plan')
  async plan({ run_id }: Message<'plan'>): Promise<void> {
    const run = await this.runs.find(run_id);
    // An import's trials are stored by the job that reads them.
    if (!run || run.plan.kind === 'import') return;
    if (!run.has_trials) {
      const { plan } = run;
      try {
        await this.trials.plan(
          run.id,
          plan.kind === 'rejudge' ? this.copiedTrials(run, plan.run_id, plan.kept) : this.newTrials(run),
        );
      } catch (error) {
        if (!(error instanceof NotFoundError)) throw error;
        await this.lifecycle.pause(run.id, error.message);
        return;
      }
    }
    await this.inheritDismissals(run);
    const waiting = await this.queue.countOpen([run_id]);
    await Promise.all(waiting.map(({ queue, count }) => this.bus.topUp(queue, count)));
    await this.admitted(run_id);
    await this.bus.publish('settle', { run_id });
  }

  @OnQueue('admit')
  admit({ run_id }: Message<'admit'>): Promise<void> {
    return this.admitted(run_id);
  }

  private readonly admitted = coalesced(async (runId) => {
    const ids = await this.queue.admit(runId);
    await Promise.all(ids.map((cause) => this.bus.publish('tutor', { cause })));
  }, ADMIT_SPACING_MS);

  /** A verdict that is taken over keeps its dismissals. A new verdict has none. */
  private async inheritDismissals({ id, plan }: RunRow): Promise<void> {
    if (plan.kind !== 'rejudge') return;
    const kept = Scoring.load(plan).scorers.filter(({ spec }) => plan.kept.includes(spec.name));
    const metrics = kept.flatMap(({ scorer }) => scorer.metrics.map(({ name }) => name));
    await this.dismissals.inherit(id, plan.run_id, metrics);
  }

  /** Item by item, so that a run that stops early has played the same items in every cell. */
  private async *newTrials({ dataset, plan }: RunRow): AsyncGenerator<NewTrial> {
    // What was really said is in the item, so such a trial's replay is empty and it goes straight to the judge.
    const start = plan.kind === 'observe' ? ({ stage: 'judge', replay: {} } as const) : ({ stage: 'planned' } as const);
    // Erased items get no trial. They count here, so that a sample and the trials' positions stay as they were.
    const items = withErased(await this.items.summaries(dataset.id), dataset.erased_items);
    for (const { position: item } of sampled(items, plan.sample)) {
      for (const cell of plan.cells.keys()) {
        for (let repeat = 1; repeat <= plan.repeats; repeat++) yield { cell, item, repeat, ...start };
      }
    }
  }

  private async *copiedTrials({ dataset_id }: RunRow, from: string, kept: string[]): AsyncGenerator<NewTrial> {
    for await (const trial of this.trials.each({ id: from, dataset_id })) {
      const { position, cell, item, repeat, replay, verdicts, failure } = trial;
      const taken = verdicts.filter(({ scorer }) => kept.includes(scorer));
      if (replay !== null) yield { position, cell, item, repeat, stage: 'judge', replay, verdicts: taken };
      else {
        const unplayed = { role: 'tutor', reason: 'The first run has no replay of this trial.', raw: null } as const;
        yield { position, cell, item, repeat, stage: 'failed', failure: failure ?? unplayed };
      }
    }
    if (!(await this.runs.find(from)))
      throw new NotFoundError(`Run ${from} was deleted before its replays were copied. Delete this run too.`);
  }
}
