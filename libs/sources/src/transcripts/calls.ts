import type { Ask, BuildContext } from '@tutorgauge/domain';
import pLimit from 'p-limit';

export type Models = BuildContext['models'];
export type NamedModel = NonNullable<Models['label']>;

const CALLS_AT_ONCE = 16;
const TRANSCRIPTS_AT_ONCE = 8;

/** Runs a build whose calls share one bound. None starts after one has failed, and none outlives the build. */
export async function* withBoundedCalls<T, R>(
  models: Models,
  build: (bounded: Models) => AsyncGenerator<T, R>,
): AsyncGenerator<T, R> {
  const limit = pLimit(CALLS_AT_ONCE);
  const open = new Set<Promise<unknown>>();
  const ended = new AbortController();
  const bound =
    (ask: Ask): Ask =>
    (step, prompt, schema) => {
      const call = limit(async () => {
        ended.signal.throwIfAborted();
        try {
          return await ask(step, prompt, schema);
        } catch (error) {
          ended.abort(error);
          throw error;
        }
      });
      open.add(call);
      return call.finally(() => open.delete(call));
    };
  const named = Object.entries(models).flatMap(([task, model]) =>
    model ? [[task, { name: model.name, ask: bound(model.ask) }] as const] : [],
  );
  try {
    return yield* build(Object.fromEntries(named));
  } finally {
    ended.abort();
    // A call in flight is paid for, so its answer should be stored.
    await Promise.allSettled(open);
  }
}

/** Works on a few transcripts side by side, and yields the results in the order of the input. */
export async function* sideBySide<T, R>(values: AsyncIterable<T>, work: (value: T) => Promise<R>): AsyncGenerator<R> {
  const started: Promise<R>[] = [];
  for await (const value of values) {
    const result = work(value);
    // A failure is thrown when its turn comes, and must not count as unhandled before then.
    result.catch(() => undefined);
    started.push(result);
    if (started.length === TRANSCRIPTS_AT_ONCE) yield* started.splice(0, 1);
  }
  yield* started;
}
