import { setMaxListeners } from 'node:events';
import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { Config, Deployment } from '@tutorgauge/config';
import { Log, Scope, Telemetry, Worker } from '@tutorgauge/service';
import { RunRepository, WebhookRepository, type HeldDelivery } from '@tutorgauge/store';
import { buildMessage } from './message';
import { post, resolveReceiver, type Receiver } from './receiver';

const LOOK_EVERY_MS = 500;
const REGISTER_EVERY_MS = 3_600_000;
/** To one receiver, from one process. */
const AT_ONCE = 8;
/** How long a claim outlasts its request's timeout. */
const CLAIM_MARGIN_SECONDS = 3;
/** All that a receiver can add to a command, or to stopping a server. */
const LAST_CALL_MS = 5000;

/** One second, then twice as long each time, up to an hour. */
const retrySeconds = (attempts: number): number => Math.min(2 ** (attempts - 1), 3600);

/** Sends the queued events. Each receiver has a loop of its own, so a dead one delays no other. */
@Injectable()
export class WebhookService implements OnModuleInit, OnModuleDestroy {
  private readonly receivers: Receiver[];
  private lastCall?: Promise<unknown>;
  private readonly cutOff = new AbortController();
  private consoleUrl = '';

  constructor(
    private readonly webhooks: WebhookRepository,
    private readonly runs: RunRepository,
    private readonly config: Config,
    private readonly worker: Worker,
    private readonly telemetry: Telemetry,
    private readonly log: Log,
    deployment: Deployment,
    { serving }: Scope,
  ) {
    // A command that joins a cluster leaves the sending to its gateways.
    const all = (serving || !deployment.cluster ? config.hosting.webhooks : null) ?? [];
    this.receivers = all.flatMap((_, index) => {
      try {
        return resolveReceiver(all, index);
      } catch (error) {
        if (serving) throw error;
        // A team shares its config with people who do not have its secrets, and their commands must work.
        log.error('a webhook is left out', undefined, { cause: (error as Error).message });
        return [];
      }
    });
    setMaxListeners(0, this.cutOff.signal);
  }

  /** Comes before the process listens, so that no event that it causes is missed. */
  async onModuleInit(): Promise<void> {
    for (const { id, url, events, projects = null } of this.receivers)
      await this.webhooks.register({ id, host: new URL(url).host, events, projects });
  }

  /** Links lead to `ownUrl` unless the config has a `public_url`. */
  start(ownUrl: string): void {
    if (this.receivers.length === 0) return;
    this.consoleUrl = this.config.hosting.public_url ?? ownUrl;
    // The calls in flight of a stopping process may still finish a run.
    const until = this.worker.abandoning;
    until.addEventListener('abort', () => {
      setTimeout(() => this.cutOff.abort(), LAST_CALL_MS).unref();
      // At once, or a receiver that hangs would use up the others' time.
      this.lastCall = Promise.all(this.receivers.map((receiver) => this.drain(receiver))).catch((error: unknown) =>
        this.log.error('webhooks failed', error),
      );
    });
    this.worker.every(REGISTER_EVERY_MS, 'registering webhooks', () => this.onModuleInit());
    for (const receiver of this.receivers)
      this.worker.every(LOOK_EVERY_MS, 'webhooks', () => this.drain(receiver), until);
  }

  /** A command ends as soon as its run does, and still sends that event. */
  async onModuleDestroy(): Promise<void> {
    await this.lastCall;
  }

  private async drain(receiver: Receiver): Promise<void> {
    while (!this.cutOff.signal.aborted) {
      const held = await this.webhooks.claim(receiver.id, AT_ONCE, receiver.timeout_seconds + CLAIM_MARGIN_SECONDS);
      await Promise.all(held.map((delivery) => this.deliver(receiver, delivery)));
      if (held.length < AT_ONCE) return;
    }
  }

  private async deliver(receiver: Receiver, delivery: HeldDelivery): Promise<void> {
    const run = await this.runs.find(delivery.subject_id);
    const facts = run && { name: run.name, tags: run.tags, dataset: `${run.dataset.name}@${run.dataset.version}` };
    const error = await post(receiver, delivery.id, buildMessage(delivery, facts, this.consoleUrl), this.cutOff.signal);
    this.telemetry.webhooks.inc({ outcome: error ? 'failed' : 'delivered' });
    if (!error) return this.webhooks.succeed(delivery);
    const { id: event_id, attempts } = delivery;
    this.log.warn('webhook failed', { event_id, attempts, host: new URL(receiver.url).host, cause: error });
    await this.webhooks.fail(delivery, error, retrySeconds(attempts));
  }
}
