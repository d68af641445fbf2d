import { applyDecorators, Catch, UseFilters, type RpcExceptionFilter } from '@nestjs/common';
import { EventPattern, MessagePattern, Server, type CustomTransportStrategy } from '@nestjs/microservices';
import { questions, queues, type Question, type Queue } from '@tutorgauge/domain';
import { isObservable, lastValueFrom, throwError, type Observable } from 'rxjs';
import type { ZodType } from 'zod';
import type { Bus, Subscription } from './bus';

/** Serves `@OnQueue` handlers from a bus's work queues, and `@OnQuestion` ones by reply. */
export class BusTransport extends Server implements CustomTransportStrategy {
  override readonly propagatesEventHandlerErrors = true;
  private readonly subscriptions: Subscription[] = [];

  constructor(private readonly bus: Bus) {
    super();
  }

  async listen(listening: (error?: unknown) => void): Promise<void> {
    for (const [pattern, handler] of this.messageHandlers) {
      const schema: ZodType = handler.isEventHandler ? queues[pattern as Queue] : questions[pattern as Question].ask;
      const handle = async (data: unknown): Promise<unknown> => {
        const result: unknown = await handler(schema.parse(data));
        // Nest hands back a handler's error as an Observable, so a plain await would acknowledge failed work.
        return isObservable(result) ? lastValueFrom(result, { defaultValue: undefined }) : result;
      };
      this.subscriptions.push(
        await (handler.isEventHandler
          ? this.bus.consume(pattern as Queue, handle)
          : this.bus.answer(pattern as Question, handle)),
      );
    }
    listening();
  }

  async close(): Promise<void> {
    await Promise.all(this.subscriptions.splice(0).map((subscription) => subscription.stop()));
  }

  on(): never {
    throw new Error('This transport emits no events.');
  }

  unwrap<T>(): T {
    return this.bus as T;
  }
}

/** Nest's own filter would replace the error with "Internal server error". */
@Catch()
class PassThroughErrorFilter implements RpcExceptionFilter {
  catch(error: unknown): Observable<never> {
    return throwError(() => error);
  }
}

export const OnQueue = (queue: Queue): MethodDecorator =>
  applyDecorators(EventPattern<Queue>(queue), UseFilters(new PassThroughErrorFilter()));

export const OnQuestion = (question: Question): MethodDecorator =>
  applyDecorators(MessagePattern(question), UseFilters(new PassThroughErrorFilter()));
