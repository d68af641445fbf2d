import type { Bus, ErrorListener } from './bus';
import { MemoryBus } from './memory-bus';

export { Bus } from './bus';
export { BusTransport, OnQuestion, OnQueue } from './transport';

/** JetStream at `url`, or a bus within this process. A command answers only its own questions, since its keys are its own. */
export async function openBus(
  url: string | undefined,
  onError: ErrorListener,
  options: { answersOthers: boolean },
): Promise<Bus> {
  if (url === undefined) return new MemoryBus(onError);
  const { JetStreamBus } = await import('./jetstream-bus');
  return JetStreamBus.open(url, onError, options);
}
