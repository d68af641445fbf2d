import { Controller } from '@nestjs/common';
import { benchmarkNamed } from '@tutorgauge/benchmarks';
import { OnQueue } from '@tutorgauge/bus';
import type { Calibration, JobInputs, LabelledReplay } from '@tutorgauge/domain';
import { calibrationSubject, specifyScorer } from '@tutorgauge/planning';
import {
  createAsk,
  CallService,
  CallFailure,
  JobWorker,
  BlockedError,
  ValidityService,
  type CallAccount,
} from '@tutorgauge/runtime';
import { findScorerType, Scoring } from '@tutorgauge/scorers';
import { UploadRepository, type HeldJob, type JobResult } from '@tutorgauge/store';
import pLimit from 'p-limit';
import { agreementWithPeople, type Judged } from './agreement-with-people';

type Request = JobInputs['calibration'];

/** Measures a judge against people's labels. */
@Controller()
export class CalibrationController {
  private readonly take: () => Promise<void>;

  constructor(
    jobs: JobWorker,
    private readonly uploads: UploadRepository,
    private readonly callService: CallService,
    private readonly validity: ValidityService,
  ) {
    this.take = jobs.at<Request>('calibration', (job, account) => this.measure(job, account));
  }

  @OnQueue('calibration')
  calibrate(): Promise<void> {
    return this.take();
  }

  private async measure(
    { id, project_id, upload_id, input }: HeldJob<Request>,
    account: CallAccount,
  ): Promise<JobResult> {
    const { judge, scorer } = input;
    const benchmark = benchmarkNamed(input.benchmark);
    const type = findScorerType(benchmark.name, scorer.type ?? scorer.name);
    const options = scorer.options ?? type.calibration!.options!;
    const spec = specifyScorer(type, options, judge, scorer.name);
    const scoring = new Scoring([{ spec, scorer: type.create(options) }], judge);
    const { files } = await this.uploads.open(project_id, upload_id);
    const rows: LabelledReplay[] = [];
    for await (const row of type.calibration!.read(files.labels ?? [], options)) rows.push(row);

    const ask = createAsk(this.callService, account, 'judge', judge, this.validity);
    const judged = await pLimit(input.concurrency).map(rows, async (row, index): Promise<Judged> => {
      try {
        const askOfRow: typeof ask = (step, ...rest) => ask(`${step}@${index + 1}`, ...rest);
        return { row, verdicts: await scoring.score(row.judging, askOfRow) };
      } catch (error) {
        if (!(error instanceof CallFailure)) throw error;
        if (error.pause) throw new BlockedError(error.pause);
        return { row, failure: error.message };
      }
    });
    const found = agreementWithPeople(benchmark.task, scoring, judged);
    if (found.scored === 0) throw new BlockedError(`The judge scored no row. ${found.failures[0]?.reason ?? ''}`);
    const result: Calibration = {
      id,
      judge: judge.name,
      scorer: scorer.name,
      run_id: input.run_id,
      ...found,
      created_at: new Date().toISOString(),
    };
    return { result, partial: found.failed > 0, subject: calibrationSubject(benchmark.name, judge, spec) };
  }
}
