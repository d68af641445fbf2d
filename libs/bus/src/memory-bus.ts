import { setTimeout as sleep } from 'node:timers/promises';
import type { Answered, Asked, Message, Question, Queue } from '@tutorgauge/domain';
import { Bus, MAX_DELIVERIES, RETRY_DELAY_MS, type Handler, type Subscription, type ErrorListener } from './bus';
import { fromReply, toReply, unanswered } from './reply';

interface Line {
  /** Messages are taken from the end of `next`, which is refilled from `later`, so that both ends cost O(1). */
  next: Delivery[];
  later: Delivery[];
  open: number;
}

interface Delivery {
  message: unknown;
  count: number;
}

/** The bus of a single process. */
export class MemoryBus extends Bus {
  private readonly lines = new Map<Queue, Line>();
  private readonly answerers = new Map<Question, Handler>();

  constructor(private readonly onError: ErrorListener) {
    super();
  }

  publish<Q extends Queue>(queue: Q, message: Message<Q>): Promise<void> {
    this.line(queue).open++;
    this.enqueue(queue, { message, count: 1 });
    return Promise.resolve();
  }

  backlog(queue: Queue): Promise<number> {
    return Promise.resolve(this.line(queue).open);
  }

  consume(queue: Queue, handle: Handler): Promise<Subscription> {
    const line = this.line(queue);
    const slots = this.slots(queue);
    let stopped = false;
    const deliver = async ({ message, count }: Delivery): Promise<void> => {
      try {
        await handle(message);
      } catch (error) {
        this.onError(error, queue);
        if (count < MAX_DELIVERIES) {
          void sleep(RETRY_DELAY_MS, null, { ref: false }).then(() =>
            this.enqueue(queue, { message, count: count + 1 }),
          );
          return;
        }
      }
      line.open--;
    };
    const ready = (): boolean => slots.free > 0 && line.next.length + line.later.length > 0;
    void (async () => {
      for (;;) {
        await slots.until(() => stopped || ready());
        if (stopped) return;
        while (ready()) {
          if (line.next.length === 0) line.next = line.later.splice(0).reverse();
          void slots.use(() => deliver(line.next.pop()!));
        }
      }
    })();
    return Promise.resolve({
      stop: () => {
        stopped = true;
        slots.notify();
        return slots.idle();
      },
    });
  }

  async ask<Q extends Question>(question: Q, asked: Asked<Q>): Promise<Answered<Q>> {
    const handle = this.answerers.get(question);
    if (!handle) throw unanswered(question);
    return fromReply(await toReply(handle(asked), question, this.onError));
  }

  answer(question: Question, handle: Handler): Promise<Subscription> {
    this.answerers.set(question, handle);
    return Promise.resolve({ stop: () => Promise.resolve(void this.answerers.delete(question)) });
  }

  isConnected(): boolean {
    return true;
  }

  close(): Promise<void> {
    return Promise.resolve();
  }

  private enqueue(queue: Queue, delivery: Delivery): void {
    this.line(queue).later.push(delivery);
    this.slots(queue).notify();
  }

  private line(queue: Queue): Line {
    if (!this.lines.has(queue)) this.lines.set(queue, { next: [], later: [], open: 0 });
    return this.lines.get(queue)!;
  }
}
