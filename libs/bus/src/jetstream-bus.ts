import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  jetstream,
  jetstreamManager,
  type Consumer,
  type ConsumerMessages,
  type JetStreamClient,
  type JetStreamManager,
  type JsMsg,
} from '@nats-io/jetstream';
import { connect, type NatsConnection } from '@nats-io/transport-node';
import {
  describeCauses,
  findConnectionRemedy,
  InputError,
  UnavailableError,
  type Answered,
  type Asked,
  type Message,
  type Question,
  type Queue,
} from '@tutorgauge/domain';
import { Bus, MAX_DELIVERIES, RETRY_DELAY_MS, type Handler, type Subscription, type ErrorListener } from './bus';
import { fromReply, toReply, unanswered } from './reply';
import { receiveInParts, respondInParts, showLife } from './reply-parts';
import { declareStream, STREAM, toSubject } from './stream';

const ACK_WAIT_MS = 15_000;
const FETCH_MS = 4000;
const ANSWER_WAIT_MS = 120_000;
/** A service that is paused or cut off keeps its subscriptions, so it is known only by its silence. */
const SILENCE_MS = 30_000;
/** A server that vanishes without closing its connections is left after three pings, for another of its cluster. */
const PING_MS = 5000;

export class JetStreamBus extends Bus {
  private readonly client: JetStreamClient;
  private connected = true;

  private constructor(
    private readonly connection: NatsConnection,
    private readonly manager: JetStreamManager,
    private readonly onError: ErrorListener,
    private readonly ackWaitMs: number,
    private readonly silenceMs: number,
    private readonly askPrefix: string,
  ) {
    super();
    this.client = jetstream(connection, { timeout: 3000 });
    void this.watch();
  }

  static async open(
    url: string,
    onError: ErrorListener,
    { ackWaitMs = ACK_WAIT_MS, silenceMs = SILENCE_MS, answersOthers = true } = {},
  ): Promise<JetStreamBus> {
    let connection: NatsConnection | undefined;
    try {
      connection = await connect({
        ...parseServers(url),
        name: 'tutorgauge',
        maxReconnectAttempts: -1,
        reconnectTimeWait: 500,
        timeout: PING_MS,
        pingInterval: PING_MS,
        maxPingOut: 3,
      });
      const askPrefix = answersOthers ? 'tutorgauge.ask' : `tutorgauge.own.${randomUUID()}`;
      const bus = new JetStreamBus(
        connection,
        await jetstreamManager(connection),
        onError,
        ackWaitMs,
        silenceMs,
        askPrefix,
      );
      await bus.declare();
      return bus;
    } catch (cause) {
      await connection?.close();
      const remedy =
        findConnectionRemedy(describeCauses(cause)) ?? 'Check NATS_URL, and that the server runs with JetStream (-js).';
      throw new UnavailableError(`Cannot use NATS: ${(cause as Error).message}. ${remedy}`, { cause });
    }
  }

  async publish<Q extends Queue>(queue: Q, message: Message<Q>): Promise<void> {
    if (!this.connected) return;
    await this.client.publish(toSubject(queue), JSON.stringify(message)).catch((error) => this.onError(error, queue));
  }

  async backlog(queue: Queue): Promise<number> {
    const { num_pending, num_ack_pending } = await this.manager.consumers.info(STREAM, queue);
    return num_pending + num_ack_pending;
  }

  consume(queue: Queue, handle: Handler): Promise<Subscription> {
    const slots = this.slots(queue);
    const inHand = new Set<JsMsg>();
    const heartbeat = setInterval(() => inHand.forEach((message) => message.working()), this.ackWaitMs / 3);
    let stopped = false;
    let fetching: ConsumerMessages | undefined;

    const deliver = async (message: JsMsg): Promise<void> => {
      inHand.add(message);
      try {
        await handle(message.json());
        message.ack();
      } catch (error) {
        this.onError(error, queue);
        if (message.info.deliveryCount < MAX_DELIVERIES) message.nak(RETRY_DELAY_MS);
        else message.ack();
      } finally {
        inHand.delete(message);
      }
    };

    const pulling = (async () => {
      let consumer: Consumer | undefined;
      for (;;) {
        await slots.until(() => stopped || slots.free > 0);
        if (stopped) return;
        try {
          consumer ??= await this.client.consumers.get(STREAM, queue);
          // Only as many as there are free slots: a message that waited here could be with another worker.
          fetching = await consumer.fetch({ max_messages: Math.max(1, slots.free), expires: FETCH_MS });
          for await (const message of fetching) void slots.use(() => deliver(message));
        } catch (error) {
          if (stopped) return;
          // A broker that has restarted, or a busy moment in this process. Asking again mends both.
          if (/heartbeats missed/.test((error as Error).message)) continue;
          this.onError(error, queue);
          await sleep(RETRY_DELAY_MS);
          await this.declare().catch(() => undefined);
        }
      }
    })();

    return Promise.resolve({
      stop: async () => {
        stopped = true;
        slots.notify();
        fetching?.stop();
        if (this.connected) await pulling;
        await slots.idle();
        clearInterval(heartbeat);
      },
    });
  }

  async ask<Q extends Question>(question: Q, asked: Asked<Q>): Promise<Answered<Q>> {
    if (!this.connected) throw unanswered(question);
    const request = Buffer.from(JSON.stringify(asked));
    if (request.length > this.connection.info!.max_payload)
      throw new InputError('The request is too large for the services to pass on. Ask for less at once.');
    const reply = await this.connection
      .requestMany(`${this.askPrefix}.${question}`, request, { strategy: 'timer', maxWait: ANSWER_WAIT_MS })
      .then((messages) => receiveInParts(messages, this.silenceMs))
      .catch(() => null);
    if (reply === null) throw unanswered(question);
    return fromReply(reply);
  }

  async answer(question: Question, handle: Handler): Promise<Subscription> {
    const subscription = this.connection.subscribe(`${this.askPrefix}.${question}`, {
      queue: 'answerers',
      callback: (error, message) => {
        if (error) return this.onError(error, question);
        const answer = Promise.resolve().then(() => handle(message.json()));
        toReply(answer, question, this.onError)
          .finally(showLife(message, this.silenceMs / 10))
          .then((reply) => respondInParts(message, reply))
          .catch((failure) => this.onError(failure, question));
      },
    });
    await this.connection.flush();
    return { stop: () => Promise.resolve(subscription.unsubscribe()) };
  }

  isConnected(): boolean {
    return this.connected;
  }

  async close(): Promise<void> {
    if (this.connected) await this.connection.flush().catch(() => undefined);
    await this.connection.close();
  }

  private declare(): Promise<void> {
    return declareStream(this.manager, this.ackWaitMs, (error) => this.onError(error, STREAM));
  }

  private async watch(): Promise<void> {
    for await (const { type } of this.connection.status()) {
      if (type === 'disconnect') this.connected = false;
      if (type === 'reconnect') {
        this.connected = true;
        await this.declare().catch((error) => this.onError(error, STREAM));
      }
    }
  }
}

/** The client takes credentials as options, not in the address. */
function parseServers(url: string): { servers: string[]; user?: string; pass?: string; token?: string; tls?: object } {
  const addresses = url
    .split(',')
    .map((address) => new URL(address.includes('://') ? address.trim() : `nats://${address.trim()}`));
  const { username, password, protocol } = addresses[0]!;
  const [user, pass] = [username, password].map(decodeURIComponent);
  return {
    servers: addresses.map(({ host }) => host),
    ...(pass ? { user, pass } : user ? { token: user } : {}),
    ...(protocol === 'tls:' && { tls: {} }),
  };
}
