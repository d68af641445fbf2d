import type { Bus } from '@tutorgauge/bus';
import { queues, type Call, type Model, type Queue } from '@tutorgauge/domain';
import { Counter, Gauge, Histogram, Registry } from 'prom-client';

const SECONDS = [0.05, 0.25, 1, 2.5, 5, 10, 30, 60, 180, 600];

/** Prometheus metrics. No label names a project, run, dataset or model, since anyone may read them. */
export class Telemetry {
  readonly registry = new Registry();
  private readonly calls = this.counter('calls_total', 'Calls to models, by outcome.', ['role', 'provider', 'outcome']);
  private readonly tokens = this.counter('tokens_total', 'Tokens, in disjoint buckets.', [
    'role',
    'provider',
    'bucket',
  ]);
  private readonly cost = this.counter('cost_usd_total', 'The known cost of calls.', ['role', 'provider']);
  private readonly callSeconds = this.histogram('call_seconds', 'The duration of calls.', ['role', 'provider']);
  readonly retries = this.counter('call_retries_total', 'Calls that were sent again.', ['provider', 'status']);
  readonly scored = this.counter('trials_scored_total', 'Trials that were scored.', []);
  readonly failed = this.counter('trials_failed_total', 'Trials that failed.', ['role']);
  readonly pauses = this.counter('run_pauses_total', 'Times that a budget, quota or wrong key stopped a call.', []);
  readonly webhooks = this.counter('webhook_attempts_total', 'Attempts to deliver a webhook.', ['outcome']);
  readonly requestSeconds = this.histogram('http_request_seconds', 'The duration of API requests.', [
    'route',
    'status',
  ]);

  constructor(bus: Bus) {
    new Gauge({
      name: 'tutorgauge_backlog',
      help: 'Messages that wait or are being handled, over the whole cluster.',
      labelNames: ['queue'],
      registers: [this.registry],
      async collect() {
        this.reset();
        if (!bus.isConnected()) return;
        const read = async (queue: Queue): Promise<void> => this.set({ queue }, await bus.backlog(queue));
        await Promise.allSettled((Object.keys(queues) as Queue[]).map(read));
      },
    });
    new Gauge({
      name: 'process_resident_memory_bytes',
      help: 'Resident memory.',
      registers: [this.registry],
      collect() {
        this.set(process.memoryUsage.rss());
      },
    });
  }

  answered({ provider }: Model, { role, stop, usage, total_ms, cost_usd }: Call): void {
    this.calls.inc({ role, provider, outcome: stop });
    if (total_ms !== null) this.callSeconds.observe({ role, provider }, total_ms / 1000);
    if (cost_usd) this.cost.inc({ role, provider }, cost_usd);
    for (const [bucket, count] of Object.entries(usage ?? {}))
      if (count > 0) this.tokens.inc({ role, provider, bucket }, count);
  }

  unanswered({ provider }: Model, role: string): void {
    this.calls.inc({ role, provider, outcome: 'error' });
  }

  private counter(name: string, help: string, labelNames: string[]): Counter {
    return new Counter({ name: `tutorgauge_${name}`, help, labelNames, registers: [this.registry] });
  }

  private histogram(name: string, help: string, labelNames: string[]): Histogram {
    return new Histogram({
      name: `tutorgauge_${name}`,
      help,
      labelNames,
      buckets: SECONDS,
      registers: [this.registry],
    });
  }
}
