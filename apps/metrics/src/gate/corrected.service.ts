import { Injectable } from '@nestjs/common';
import { describeSample, InputError, type GateCheck, type MeanMetric, type Metric } from '@tutorgauge/domain';
import { correctableMetrics, Scoring } from '@tutorgauge/scorers';
import { correctedBaselineChecks, correctedMinimumCheck } from '@tutorgauge/stats';
import type { Cell } from '../cell.service';
import { CorrectionService } from '../correction.service';

interface Asked {
  minimums: { metric: Metric; at_least: number }[];
  baseline: { metric: Metric; margin?: number }[];
}

/** A gate's minimums and baseline, on the figures that teachers' labels correct. */
@Injectable()
export class CorrectedGateService {
  constructor(private readonly corrections: CorrectionService) {}

  /** It passes over a metric of the baseline that has no corrected figure, and refuses a minimum for one. */
  async check(cell: Cell, before: Cell | undefined, { minimums, baseline }: Asked): Promise<GateCheck[]> {
    const correctable = correctableMetrics(Scoring.load(cell.run.plan));
    const find = ({ name }: Metric): MeanMetric | undefined => correctable.find((metric) => metric.name === name);
    const pairs = baseline.flatMap(({ metric, margin }) => (find(metric) ? { metric: find(metric)!, margin } : []));
    const stray = minimums.find(({ metric }) => !find(metric))?.metric.name;
    if (stray || minimums.length + pairs.length === 0) {
      const cause = stray ? `${stray} has no corrected figure` : 'No minimum or baseline asks for a corrected figure';
      throw new InputError(`${cause}. Teachers' labels correct ${correctable.map(({ name }) => name).join(', ')}.`);
    }
    const { trials: b, ...sample } = await this.corrections.read(cell);
    const a = before ? (await this.corrections.read(before)).trials : [];
    const checks = [
      ...minimums.map(({ metric, at_least }) => correctedMinimumCheck(find(metric)!, b, at_least)),
      ...correctedBaselineChecks(pairs.map((pair) => ({ ...pair, a, b }))),
    ];
    const state =
      sample.drawn > 0 ? describeSample(sample) : 'No sample of this run has been drawn for teachers to label.';
    return checks.map((check) => (check.holds ? check : { ...check, text: `${check.text} ${state}` }));
  }
}
