import { Injectable } from '@nestjs/common';
import type { GateCheck, MeanMetric } from '@tutorgauge/domain';
import { MissCounter } from '@tutorgauge/stats';
import { DismissalRepository, TrialRepository } from '@tutorgauge/store';
import type { Cell } from '../cell.service';

/** Holds a cell's misses against their limits. The gateway adds the quotations, so that none crosses the bus. */
@Injectable()
export class MissService {
  constructor(
    private readonly trials: TrialRepository,
    private readonly dismissals: DismissalRepository,
  ) {}

  async check({ run, index }: Cell, limits: { metric: MeanMetric; at_most: number }[]): Promise<GateCheck[]> {
    if (limits.length === 0) return [];
    const counters: MissCounter[] = [];
    for (const { metric, at_most } of limits)
      counters.push(new MissCounter(metric, at_most, await this.dismissals.dismissedPositions(run.id, metric.name)));
    for await (const trial of this.trials.outcomes(run, index)) for (const counter of counters) counter.add(trial);
    return counters.map((counter) => counter.check());
  }
}
