import { setTimeout as sleep } from 'node:timers/promises';
import { jetstreamManager } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';
import { InputError } from '@tutorgauge/domain';
import { startNats, startNatsCluster, until } from '@tutorgauge/testing';
import { JetStreamBus } from './jetstream-bus';
import { MemoryBus } from './memory-bus';

const ACK_WAIT_MS = 600;

describe.each(['memory', 'JetStream'])('the %s bus', (kind) => {
  let nats, bus;
  beforeAll(async () => {
    nats = kind === 'JetStream' ? await startNats() : undefined;
    bus = nats
      ? await JetStreamBus.open(nats.url, () => undefined, { ackWaitMs: ACK_WAIT_MS })
      : new MemoryBus(() => undefined);
  });
  afterAll(async () => {
    await bus.close();
    await nats?.stop();
  });

  test('takes only as many messages as it has slots, and keeps slow ones from being handled twice', async () => {
    const taken = [];
    let finish;
    const finished = new Promise((resolve) => (finish = resolve));
    for (const cause of 'abcde') await bus.publish('judge', { cause });
    bus.slots('judge').resize(2);
    const subscription = await bus.consume('judge', ({ cause }) => (taken.push(cause), finished));
    await until(() => taken.length >= 2);
    await sleep(ACK_WAIT_MS * 2.5);
    expect([taken.join(''), await bus.backlog('judge')]).toEqual(['ab', 5]);
    finish();
    await until(async () => (await bus.backlog('judge')) === 0);
    expect(taken.join('')).toBe('abcde');
    await subscription.stop();
  });

  test('delivers a failing message three times, and then lets it go', async () => {
    let deliveries = 0;
    const subscription = await bus.consume('plan', () => Promise.reject(new Error(String(++deliveries))));
    await bus.publish('plan', { run_id: 'poison' });
    await until(async () => (await bus.backlog('plan')) === 0);
    expect(deliveries).toBe(3);
    await subscription.stop();
  });

  test('passes an answer that is larger than a NATS message', async () => {
    const boards = Array.from({ length: 3000 }, (_, index) => `${index} ${'½'.repeat(500)}`);
    await bus.answer('metrics.leaderboard', () => Promise.resolve({ boards }));
    const answers = await Promise.all([1, 2].map(() => bus.ask('metrics.leaderboard', {})));
    expect(answers).toEqual([{ boards }, { boards }]);
  });

  test("keeps an answer's error, and says which service does not answer", async () => {
    await bus.answer('metrics.gate', () => Promise.reject(new InputError('No such metric.')));
    await expect(bus.ask('metrics.gate', {})).rejects.toMatchObject({ name: 'InputError', message: 'No such metric.' });
    await expect(bus.ask('judge.keys', {})).rejects.toThrow('The judge service does not answer');
  });
});

test("a command that has joined a cluster answers its own questions, and nobody else's", async () => {
  const nats = await startNats();
  const [command, server] = await Promise.all(
    [false, true].map((answersOthers) => JetStreamBus.open(nats.url, () => undefined, { answersOthers })),
  );
  try {
    await command.answer('judge.keys', () => Promise.resolve({ problems: ['no key here'] }));
    expect(await command.ask('judge.keys', {})).toEqual({ problems: ['no key here'] });
    await expect(server.ask('judge.keys', {})).rejects.toThrow('does not answer');
  } finally {
    await Promise.all([command.close(), server.close()]);
    await nats.stop();
  }
});

test('a question is given up when its service is silent, and not while it is at work', async () => {
  const nats = await startNats();
  const bus = await JetStreamBus.open(nats.url, () => undefined, { silenceMs: 1500 });
  const paused = await connect({ servers: nats.url });
  try {
    paused.subscribe('tutorgauge.ask.judge.keys');
    await paused.flush();
    await bus.answer('replay.keys', () => sleep(2000, { problems: [] }));
    const answers = await Promise.allSettled(['judge.keys', 'replay.keys'].map((question) => bus.ask(question, {})));
    expect(answers).toMatchObject([{ reason: { name: 'UnavailableError' } }, { value: { problems: [] } }]);
  } finally {
    await Promise.all([bus.close(), paused.close()]);
    await nats.stop();
  }
}, 60_000);

test.each(['is new', 'had one replica'])('goes on when it loses the leader of a stream that %s', async (kind) => {
  const nats = await startNatsCluster();
  const connection = await connect({ servers: nats.url.split(',') });
  let bus;
  try {
    const manager = await jetstreamManager(connection);
    const isOld = kind !== 'is new';
    const updates = connection.subscribe('$JS.API.STREAM.UPDATE.*');
    await connection.flush();
    if (isOld) {
      await manager.streams.add({ name: 'TUTORGAUGE', subjects: ['tutorgauge.work.*'], retention: 'workqueue' });
      const judge = { durable_name: 'judge', filter_subject: 'tutorgauge.work.judge', ack_policy: 'explicit' };
      await manager.consumers.add('TUTORGAUGE', judge);
    }

    bus = await JetStreamBus.open(nats.url, () => undefined);
    const isReplicated = ({ cluster }) => cluster.replicas?.filter(({ current }) => current).length === 2;
    await until(async () => isReplicated(await manager.streams.info('TUTORGAUGE')), 'three copies of the stream');
    await until(async () => isReplicated(await manager.consumers.info('TUTORGAUGE', 'judge')), 'three of its consumer');
    expect(updates.getReceived()).toBe(isOld ? 1 : 0);
    // NATS calls new replicas current a few seconds before they can elect a leader.
    if (isOld) await sleep(8000);
    await bus.publish('judge', { cause: 'before' });
    await (await nats.findLeader('TUTORGAUGE')).stop();

    const taken = new Set();
    const subscription = await bus.consume('judge', async ({ cause }) => void taken.add(cause));
    await until(
      async () => (await bus.publish('judge', { cause: 'after' }), taken.size === 2),
      'both messages',
      60_000,
    );
    expect([...taken].sort()).toEqual(['after', 'before']);
    await subscription.stop();
  } finally {
    await Promise.all([bus?.close(), connection.close()]);
    await nats.stop();
  }
});
