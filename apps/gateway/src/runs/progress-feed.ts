import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Scope, Worker } from '@tutorgauge/service';
import { RunRepository, TrialQueue, type RunRow } from '@tutorgauge/store';
import { RunViews } from './run-views';

/** Progress is read soon at first, since a run of built-in parts is short. */
const WAIT_MS = { first: 50, longest: 400, heartbeat: 10_000 };
const WIND_DOWN_MS = 10_000;

/** A run's progress as server-sent events. It comes from the database, so any gateway can serve it. */
@Injectable()
export class ProgressFeed {
  constructor(
    private readonly runs: RunRepository,
    private readonly queue: TrialQueue,
    private readonly views: RunViews,
    private readonly worker: Worker,
    private readonly scope: Scope,
  ) {}

  async *streamEvents(first: RunRow): AsyncGenerator<string> {
    // The process that a command had attached to may have ended, leaving the run to this one.
    if (first.status === 'running') this.scope.add(first.id);
    let sent = { event: '', at: 0 };
    let run: RunRow | undefined = first;
    for (let wait = WAIT_MS.first; run; wait = Math.min(wait * 1.2, WAIT_MS.longest)) {
      if (run.status !== 'running') await this.windDown(run.id);
      const started = Date.now();
      const event = `event: progress\ndata: ${JSON.stringify(await this.views.progress(run))}\n\n`;
      // Counting a very large run must not crowd out its work.
      const rest = Math.max(wait, (Date.now() - started) * 5);
      if (event !== sent.event || started - sent.at > WAIT_MS.heartbeat) yield (sent = { event, at: started }).event;
      if (run.status !== 'running') return;
      await sleep(Math.min(rest, WAIT_MS.heartbeat));
      run = this.worker.stopping.aborted ? undefined : await this.runs.find(run.id);
    }
  }

  /** Waits for a stopped run's calls in flight, so that the last event has its whole cost. */
  private async windDown(runId: string): Promise<void> {
    const until = Date.now() + WIND_DOWN_MS;
    while (Date.now() < until && !this.worker.stopping.aborted && (await this.queue.isWorkedOn(runId)))
      await sleep(WAIT_MS.first);
  }
}
