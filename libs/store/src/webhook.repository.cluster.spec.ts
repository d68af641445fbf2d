import { startPostgres } from '@tutorgauge/testing';
import { Database } from './database';
import { EventRepository, recordEvent } from './event.repository';
import { newId } from './ids';
import { ProjectRepository } from './project.repository';
import { WebhookRepository } from './webhook.repository';

let postgres, database, webhooks;

beforeAll(async () => {
  postgres = await startPostgres();
  database = await Database.open({ url: postgres.url });
  await database.migrate();
  webhooks = new WebhookRepository(database);
});
afterAll(async () => {
  await database?.close();
  await postgres?.stop();
});

/** A project with a webhook of its own, which has the project's name as its id. */
async function subscribe() {
  const { id: project_id, name: id } = await new ProjectRepository(database).ensure(newId());
  await webhooks.register({ id, host: 'ci.example', events: ['run.paused'], projects: [id] });
  const event = (subject_id) => ({ project_id, type: 'run.paused', subject_id });
  return {
    ...{ id, event },
    record: (subject) => new EventRepository(database).record(event(subject)),
    claim: (seconds = 60) => webhooks.claim(id, 8, seconds),
    list: async () => (await webhooks.list(project_id, { limit: 50 })).items,
  };
}
const subjects = (held) => held.map(({ subject_id }) => subject_id);

test('an event that commits after a later one is still sent, and one that is rolled back is not', async () => {
  const hook = await subscribe();
  await database.transaction(async (slow) => {
    await recordEvent(slow, hook.event('first'));
    await hook.record('second');
    expect(subjects(await hook.claim())).toEqual(['second']);
  });
  const undone = database.transaction(async (transaction) => {
    await recordEvent(transaction, hook.event('undone'));
    throw new Error('It broke off.');
  });
  await expect(undone).rejects.toThrow('It broke off.');
  expect(subjects(await hook.claim())).toEqual(['first']);
});

test('senders that look at once share the events', async () => {
  const hook = await subscribe();
  const all = Array.from({ length: 20 }, (_, index) => `run-${index}`);
  for (const subject of all) await hook.record(subject);
  const held = (await Promise.all([hook.claim(), hook.claim(), hook.claim(), hook.claim()])).flat();
  expect(subjects(held).sort()).toEqual(all.sort());
});

test("a dead sender's event is taken again under the same id, and its late word changes nothing", async () => {
  const hook = await subscribe();
  await hook.record('run');
  const [[lost], [again]] = [await hook.claim(0), await hook.claim()];
  expect(again).toMatchObject({ id: lost.id, attempts: 2 });
  await webhooks.fail(lost, 'Late.', 0);
  expect(await hook.claim()).toEqual([]);
  await webhooks.succeed(again);
  expect(await hook.list()).toMatchObject([{ status: 'delivered', error: null, next_attempt_at: null }]);
});

test('an event is given up after three days, and a webhook that left the config goes with its queue', async () => {
  const hook = await subscribe();
  for (const subject of ['old', 'young']) await hook.record(subject);
  await database.query(`UPDATE event SET at = now() - interval '73 hours' WHERE subject_id = 'old'`);
  for (const held of await hook.claim()) await webhooks.fail(held, 'No.', 0);
  expect(await hook.list()).toMatchObject([{ status: 'pending' }, { status: 'failed', error: 'No.' }]);
  await webhooks.expire();
  expect(subjects(await hook.claim())).toEqual(['young']);
  await database.query(`UPDATE webhook SET seen_at = now() - interval '73 hours' WHERE id = $1`, [hook.id]);
  await webhooks.expire();
  expect(await hook.list()).toEqual([]);
});
