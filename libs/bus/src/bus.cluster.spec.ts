import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '@tutorgauge/domain';
import { startNats, until } from '@tutorgauge/testing';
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
