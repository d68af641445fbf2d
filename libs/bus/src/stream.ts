import { AckPolicy, RetentionPolicy, type JetStreamManager } from '@nats-io/jetstream';
import { nanos } from '@nats-io/transport-node';
import { queues, UnavailableError } from '@tutorgauge/domain';

/** Each queue has a durable consumer of its own name on this stream. Autoscalers read its backlog. */
export const STREAM = 'TUTORGAUGE';
export const toSubject = (queue: string): string => `tutorgauge.work.${queue}`;

/** The fewest that keep a majority when one node is lost. Consumers have as many as their stream. */
const REPLICAS = 3;

/**
 * Creates the stream and consumers that are missing, as after a restart that lost the broker's data. In a cluster it
 * replicates the stream. If too few nodes are up for that, it warns, and the next process to start tries again.
 */
export async function declareStream(
  manager: JetStreamManager,
  ackWaitMs: number,
  warn: (error: Error) => void,
): Promise<void> {
  const stream = { name: STREAM, subjects: [toSubject('*')], retention: RetentionPolicy.Workqueue };
  const { config, cluster } = await findOrAdd(
    () => manager.streams.info(STREAM),
    // A consumer that gains its replicas later can be left with no leader, if its node is lost just then.
    () => manager.streams.add({ ...stream, num_replicas: REPLICAS }).catch(() => manager.streams.add(stream)),
  );
  for (const queue of Object.keys(queues)) {
    const consumer = {
      durable_name: queue,
      filter_subject: toSubject(queue),
      ack_policy: AckPolicy.Explicit,
      ack_wait: nanos(ackWaitMs),
      max_ack_pending: -1,
    };
    await findOrAdd(
      () => manager.consumers.info(STREAM, queue),
      () => manager.consumers.add(STREAM, consumer),
    );
  }
  if (!cluster?.name || config.num_replicas >= REPLICAS) return;
  await manager.streams.update(STREAM, { num_replicas: REPLICAS }).catch((cause: Error) => {
    const problem = `The stream ${STREAM} is not replicated, so losing its NATS node stops all work`;
    warn(new UnavailableError(`${problem}: ${cause.message}. Start three nodes, then restart one service.`, { cause }));
  });
}

/** Another process may add it between the look and the request. */
function findOrAdd<T>(find: () => Promise<T>, add: () => Promise<T>): Promise<T> {
  return find().catch(() => add().catch((error: unknown) => find().catch(() => Promise.reject(error as Error))));
}
