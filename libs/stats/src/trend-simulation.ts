import type { Marks, MeanMetric } from '@tutorgauge/domain';
import { addMarks } from './marks';
import { seeded } from './seeded';
import { trendPoints, type PeriodTotals } from './trend';

/** A log in which the same students come back, some far more often than others. */
export interface LogShape {
  periods: number;
  /** In each period. */
  conversations: number;
  students: number;
}

const METRIC: MeanMetric = {
  name: 'rate',
  title: '',
  description: '',
  headline: true,
  range: [0, 1],
  sum: 'met',
  count: 'judged',
};
/** The chance that a conversation goes as its student's always do, and that it goes as their others of that period. */
const [LASTING, PASSING] = [0.3, 0.3];

/**
 * The share of simulated lines with a mark on their last period, and on any. The true rate is `rate` throughout, but
 * `fall` lower in the last period.
 */
export function markRate(shape: LogShape, rate: number, fall: number, draws: number): { last: number; any: number } {
  const random = seeded('trend');
  const marked = { last: 0, any: 0 };
  for (let draw = 0; draw < draws; draw++) {
    const lasting = Array.from({ length: shape.students }, () => random.next());
    const periods = Array.from({ length: shape.periods }, (_, period): PeriodTotals => {
      const passing = lasting.map(() => random.next());
      const truth = period === shape.periods - 1 ? rate - fall : rate;
      const clusters = new Map<string, Marks>();
      for (let count = 0; count < shape.conversations; count++) {
        const [student, kind] = [Math.floor(shape.students * random.next() ** 1.5), random.next()];
        const luck = kind < LASTING ? lasting[student]! : kind < LASTING + PASSING ? passing[student]! : random.next();
        clusters.set(
          `${student}`,
          addMarks(clusters.get(`${student}`) ?? {}, { judged: 1, met: Number(luck < truth) }),
        );
      }
      return { start: `${period}`, clusters };
    });
    const points = trendPoints(METRIC, periods);
    marked.last += Number(points.at(-1)!.fall !== null);
    marked.any += Number(points.some((point) => point.fall));
  }
  return { last: marked.last / draws, any: marked.any / draws };
}
