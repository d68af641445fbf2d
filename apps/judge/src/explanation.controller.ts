import { Controller } from '@nestjs/common';
import { OnQueue } from '@tutorgauge/bus';
import { NotFoundError, type ExplanationResult, type JobInputs } from '@tutorgauge/domain';
import { CallFailure, CallService, createAsk, JobWorker, MissedTrialService } from '@tutorgauge/runtime';
import type { CallAccount } from '@tutorgauge/runtime';
import { assignTrials, findPatterns, TRIALS_FOR_PATTERNS, TRIALS_IN_A_CALL } from '@tutorgauge/scorers/explanation';
import { ExplanationRepository, RunRepository, type HeldJob, type JobResult } from '@tutorgauge/store';
import pLimit from 'p-limit';

type Order = JobInputs['explanation'];

const CALLS_AT_ONCE = 8;

/** Has a judge name the patterns in a run's misses, and then put each missed trial in one. */
@Controller()
export class ExplanationController {
  private readonly take: () => Promise<void>;

  constructor(
    jobs: JobWorker,
    private readonly runs: RunRepository,
    private readonly missed: MissedTrialService,
    private readonly explanations: ExplanationRepository,
    private readonly callService: CallService,
  ) {
    this.take = jobs.at<Order>('explanation', (job, account) => this.read(job, account));
  }

  @OnQueue('explanation')
  explain(): Promise<void> {
    return this.take();
  }

  private async read({ id, input }: HeldJob<Order>, account: CallAccount): Promise<JobResult> {
    const { judge, metrics, cell, missed, subject } = input;
    const run = await this.runs.find(input.run_id);
    if (!run) throw new NotFoundError('The run has been deleted.');
    const context = this.missed.context(run, input);
    const ask = createAsk(this.callService, account, 'judge', judge);
    const first = await this.missed.load(run, input.trials.slice(0, TRIALS_FOR_PATTERNS));
    const patterns = await findPatterns(context, first, ask);

    const groups = Array.from({ length: Math.ceil(input.trials.length / TRIALS_IN_A_CALL) }, (_, group) => group);
    const assigned = new Set((await this.explanations.assignments(id)).map(({ position }) => position));
    const failures: CallFailure[] = [];
    let failed = 0;
    await pLimit(CALLS_AT_ONCE).map(groups, async (group) => {
      const chosen = input.trials.slice(group * TRIALS_IN_A_CALL, (group + 1) * TRIALS_IN_A_CALL);
      const trials = await this.missed.load(
        run,
        chosen.filter(({ position }) => !assigned.has(position)),
      );
      const step = `assign@${group}`;
      try {
        if (trials.length > 0)
          await this.explanations.assign(id, await assignTrials(context, patterns, { step, trials }, ask));
      } catch (error) {
        if (!(error instanceof CallFailure)) throw error;
        failures.push(error);
        failed += trials.length;
      }
      await this.explanations.deleteAnswers(id, step);
    });
    if (failures.length === groups.length) throw failures[0]!;
    const result: ExplanationResult = { judge: judge.name, metrics, cell, missed, failed, patterns };
    return failed > 0 ? { result, partial: true } : { result, subject };
  }
}
