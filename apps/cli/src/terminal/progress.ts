import type { Progress } from '@tutorgauge/domain';
import { SingleBar } from 'cli-progress';
import { count, counted, spent } from './format';
import { note } from './output';

const PLAIN_LINE_EVERY_MS = 5000;

function duration(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  if (seconds < 90) return `${seconds} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** A bar on a terminal, and otherwise a plain line now and then. */
export class ProgressDisplay {
  private readonly bar = process.stderr.isTTY
    ? new SingleBar({
        format: '{bar} {text}',
        barsize: 24,
        stream: process.stderr,
        clearOnComplete: true,
        linewrap: true,
        gracefulExit: false,
        barCompleteChar: '█',
        barIncompleteChar: '░',
      })
    : null;
  private readonly start: { at: number; ended: number };
  private lastLine = 0;
  private trouble: string | null = null;

  constructor(first: Progress) {
    this.start = { at: Date.now(), ended: first.scored + first.failed };
    this.bar?.start(first.planned, this.start.ended, { text: '' });
    this.show(first);
  }

  show({ status, planned, scored, failed, calls, trouble, ...costs }: Progress): void {
    const [ended, now] = [scored + failed, Date.now()];
    const parts = [`${count(scored)}/${count(planned)} scored`, `${count(failed)} failed`];
    if (calls > 0) parts.push(counted(calls, 'call'), spent(costs).replace('unknown', 'cost unknown'));
    if (trouble && trouble !== this.trouble) note(`${this.bar ? '\n' : ''}Warning: ${trouble}`);
    this.trouble = trouble;
    if (trouble) parts.push('calls are failing');
    if (status === 'running' && ended > this.start.ended) {
      parts.push(`about ${duration(((now - this.start.at) * (planned - ended)) / (ended - this.start.ended))} left`);
    }
    this.bar?.update(ended, { text: parts.join(', ') });
    if (this.bar || (status === 'running' && now - this.lastLine < PLAIN_LINE_EVERY_MS)) return;
    this.lastLine = now;
    note(parts.join(', '));
  }

  close(): void {
    this.bar?.stop();
  }
}
