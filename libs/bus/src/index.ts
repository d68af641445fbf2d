import type { Bus, Trouble } from './bus';
import { MemoryBus } from './memory-bus';

export { Bus, type Slots } from './bus';
export { BusTransport, OnQuestion, OnQueue } from './transport';

/** JetStream at `url`, or a bus within this process. */
export async function openBus(url: string | undefined, trouble: Trouble): Promise<Bus> {
  if (url === undefined) return new MemoryBus(trouble);
  const { JetStreamBus } = await import('./jetstream-bus');
  return JetStreamBus.open(url, trouble);
}
