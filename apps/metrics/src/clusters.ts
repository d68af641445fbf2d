import type { Estimate, Marks, Metric } from '@tutorgauge/domain';
import { addMarks, estimate } from '@tutorgauge/stats';

/** Marks summed by cluster. Repeats of an item, and items of one conversation, are not independent. */
export class Clusters {
  private readonly totals = new Map<string, Marks>();

  add(cluster: string, marks: Marks): void {
    this.totals.set(cluster, addMarks(this.totals.get(cluster) ?? {}, marks));
  }

  list(): Marks[] {
    return [...this.totals.values()];
  }

  estimates(metrics: Metric[]): Record<string, Estimate> {
    const clusters = this.list();
    return Object.fromEntries(metrics.map((metric) => [metric.name, estimate(metric, clusters)]));
  }
}
