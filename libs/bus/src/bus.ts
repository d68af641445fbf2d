import type { Answered, Asked, Message, Question, Queue, TicketQueue } from '@tutorgauge/domain';

export type Handler = (data: unknown) => Promise<unknown>;

export interface Subscription {
  /** Takes no more messages, and resolves when those in hand are handled. */
  stop(): Promise<void>;
}

/** Told of what goes wrong where no caller is waiting. */
export type ErrorListener = (error: unknown, subject: string) => void;

/** A message whose handler keeps failing is dropped. Its work stays in the database, where a sweep finds it. */
export const MAX_DELIVERIES = 3;
export const RETRY_DELAY_MS = 1000;
const DEFAULT_SLOTS = 256;
const MAX_TOP_UP = 2000;

/** How many messages of a queue a process may have in hand. */
export class Slots {
  private size = DEFAULT_SLOTS;
  private used = 0;
  private waiting: (() => void)[] = [];

  get free(): number {
    return this.size - this.used;
  }

  resize(size: number): void {
    this.size = size;
    this.notify();
  }

  async use(work: () => Promise<void>): Promise<void> {
    this.used++;
    try {
      await work();
    } finally {
      this.used--;
      this.notify();
    }
  }

  notify(): void {
    for (const wake of this.waiting.splice(0)) wake();
  }

  async until(condition: () => boolean): Promise<void> {
    while (!condition()) await new Promise<void>((wake) => this.waiting.push(wake));
  }

  idle(): Promise<void> {
    return this.until(() => this.used === 0);
  }
}

export abstract class Bus {
  private readonly slotsByQueue = new Map<Queue, Slots>();

  slots(queue: Queue): Slots {
    if (!this.slotsByQueue.has(queue)) this.slotsByQueue.set(queue, new Slots());
    return this.slotsByQueue.get(queue)!;
  }

  /** Publishes tickets until the queue holds one for each of `open` trials or jobs, or a few thousand more than now. */
  async topUp(queue: TicketQueue, open: number): Promise<void> {
    const length = Math.min(open - (await this.backlog(queue)), MAX_TOP_UP);
    await Promise.all(Array.from({ length }, () => this.publish(queue, { cause: null })));
  }

  /** Never rejects: the database is the truth, and a sweep replaces a message that was lost. */
  abstract publish<Q extends Queue>(queue: Q, message: Message<Q>): Promise<void>;
  /** Messages that wait or are being handled. */
  abstract backlog(queue: Queue): Promise<number>;
  /** A message is acknowledged when its handler resolves. */
  abstract consume(queue: Queue, handle: Handler): Promise<Subscription>;

  /** Rejects with an UnavailableError when no service answers. */
  abstract ask<Q extends Question>(question: Q, asked: Asked<Q>): Promise<Answered<Q>>;
  abstract answer(question: Question, handle: Handler): Promise<Subscription>;

  abstract isConnected(): boolean;
  abstract close(): Promise<void>;
}
