import { isUndecided, trialValue } from '@tutorgauge/domain';
import type { CountedMiss, GateCheck, MeanMetric, TrialSummary } from '@tutorgauge/domain';
import { whyNull } from '../estimate';
import { addMarks } from '../marks';
import { check } from './check';

const MOST_LISTED = 10;

/** Counts one cell's misses of one metric against a limit, a trial at a time. */
export class MissCounter {
  private readonly causes = { missed: 0, undecided: 0, failed: 0, unfinished: 0 };
  private readonly undecidedMarks = {};
  private scored = 0;
  private judged = 0;
  private dismissed = 0;
  private worst: (Pick<CountedMiss, 'position' | 'cause'> & { value: number })[] = [];

  constructor(
    private readonly metric: MeanMetric,
    private readonly atMost: number,
    private readonly dismissedPositions: Set<number>,
  ) {}

  add({ position, stage, marks }: Pick<TrialSummary, 'position' | 'stage' | 'marks'>): void {
    if (!marks) return this.count(position, stage === 'failed' ? 'failed' : 'unfinished');
    this.scored++;
    if (isUndecided(this.metric, marks)) {
      addMarks(this.undecidedMarks, marks);
      return this.count(position, 'undecided');
    }
    const value = trialValue(this.metric, marks);
    if (value === null) return;
    this.judged++;
    if (value >= 1) return;
    if (this.dismissedPositions.has(position)) this.dismissed++;
    else this.count(position, 'missed', value);
  }

  /** The listed misses have no evidence yet. */
  check(): GateCheck {
    const { metric, atMost, dismissed } = this;
    const { missed, undecided, failed, unfinished } = this.causes;
    const unjudged = undecided + failed + unfinished;
    const counts = { at_most: atMost, found: missed + dismissed, dismissed, unjudged, counted: missed + unjudged };
    // However high the limit, a judge that decided nothing must not vouch for the tutor.
    if (undecided > 0 && undecided === this.scored) {
      const text = `${metric.title} cannot be checked, so every trial counts as a miss. ${whyNull(metric, 0, this.undecidedMarks)}`;
      return { ...check('max_misses', metric, 'fail', text), misses: { ...counts, listed: [] } };
    }
    const holds = counts.counted <= atMost;
    const without = Object.entries({ undecided, failed, unfinished }).flatMap(([cause, n]) =>
      n > 0 ? `${n} ${cause}` : [],
    );
    const text = [
      `${metric.title} has ${counts.counted} ${counts.counted === 1 ? 'miss' : 'misses'}, ${holds ? 'within' : 'more than'} the ${atMost} allowed.`,
      `The judge found ${counts.found} in the ${this.judged} trials where it applied, with ${dismissed} dismissed.`,
      ...(unjudged > 0 ? [`A trial that could not be judged counts as a miss: ${without.join(', ')}.`] : []),
    ].join(' ');
    const listed = this.worst.map(({ position, cause }) => ({
      position,
      cause,
      quotation: null,
      turn: null,
      note: null,
    }));
    return { ...check('max_misses', metric, holds ? 'pass' : 'fail', text), misses: { ...counts, listed } };
  }

  /** A trial with no value is listed after those that have one. */
  private count(position: number, cause: CountedMiss['cause'], value = 1): void {
    this.causes[cause]++;
    this.worst = [...this.worst, { position, cause, value }].sort((a, b) => a.value - b.value).slice(0, MOST_LISTED);
  }
}
