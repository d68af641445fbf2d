import { allOf } from '@tutorgauge/client';
import {
  actors,
  ACTORS_CONFIG,
  CAST,
  freePort,
  momentsFile,
  startProvider,
  startTutorgauge,
  startWebhookReceiver,
  until,
  WEBHOOK_SECRET,
} from '@tutorgauge/testing';

let tg, provider, receiver, proxy, proxied;

beforeAll(async () => {
  [provider, receiver, proxy] = await Promise.all([
    startProvider({ reply: actors }),
    startWebhookReceiver(),
    startWebhookReceiver(),
  ]);
  // Nothing listens there, so a request arrives only if it goes to the proxy.
  proxied = `http://127.0.0.1:${await freePort()}/hook`;
  const hook = (path, more?) => ({ url: receiver.url + path, secret_env: 'HOOK_SECRET', ...more });
  const webhooks = [
    hook('/hanging', { timeout_seconds: 60 }),
    hook('/all'),
    hook('/all', { projects: ['elsewhere'] }),
    hook('/moved', { events: ['gate.failed'] }),
    { url_env: 'SLACK_URL', format: 'slack', projects: ['default'], events: ['run.finished'] },
    { url: proxied, secret_env: 'HOOK_SECRET', events: ['dataset.created'] },
  ];
  receiver.reply = ({ path }) => (path === '/hanging' ? null : path === '/moved' ? 307 : 200);
  const env = {
    ...{ ...provider.env, HOOK_SECRET: WEBHOOK_SECRET, SLACK_URL: `${receiver.url}/slack/SECRET-PATH` },
    ...{ HTTP_PROXY: proxy.url, NO_PROXY: [receiver.url, provider.tutorUrl].map((url) => new URL(url).host).join() },
  };
  tg = await startTutorgauge({ env, config: { ...ACTORS_CONFIG, webhooks } });
  await tg.build('lessons', { moments: { 'moments.jsonl': momentsFile(4) } });
});
afterAll(() => Promise.all([tg?.stop(), provider?.close(), receiver?.close(), proxy?.close()]));

const at = (path, ...words) =>
  receiver.received.filter((one) => one.path.startsWith(path) && words.every((word) => one.body.includes(word)));
async function heard(...words) {
  const { body, isSigned } = await until(() => at('/all', ...words)[0], words.join());
  expect(isSigned).toBe(true);
  return JSON.parse(body);
}
const run = (more) => tg.run({ dataset: 'lessons', tutors: ['pusher'], ...CAST, fresh: true, ...more });

it('tells of a new dataset, through the proxy unless the host is exempt', async () => {
  const url = `${tg.url}/projects/default/datasets/lessons@1`;
  expect(await heard('dataset.created')).toEqual({
    type: 'dataset.created',
    timestamp: expect.stringMatching(/^\d{4}-.*Z$/),
    data: { id: expect.any(String), status: 'created', project: 'default', name: 'lessons', version: 1, items: 4, url },
  });
  expect(await until(() => proxy.received[0])).toMatchObject({ path: proxied, isSigned: true });
});

it("tells of a run's scores and its failed gate with no conversation's text, while another receiver hangs", async () => {
  const { id } = await run({ name: '<!channel> *nightly*', tags: { pr: '12' } });
  const { data } = await heard('run.finished', id);
  expect(data).toMatchObject({
    id,
    status: 'complete',
    dataset: 'lessons@1',
    tags: { pr: '12' },
    scored: 4,
    failed: 0,
  });
  expect(data.url).toBe(`${tg.url}/projects/default/runs/${id}`);
  // The pusher is right on both rigor moments, and on neither of the others.
  expect(data.cells).toMatchObject([
    {
      tutor: 'pusher',
      metrics: { appropriate_rigor: { value: 1, n: 2 }, appropriate_scaffolding: { value: 0, n: 2 } },
    },
  ]);
  const slack = JSON.parse((await until(() => at('/slack', id)[0])).body);
  expect(slack.text).toContain(`Run “&lt;!channel&gt; *nightly*” (${id}) on lessons@1 in default is complete`);

  await tg.client.gate({ body: { run: id, min: { appropriate_scaffolding: 0.9 } } });
  expect((await heard('gate.failed', id)).data).toMatchObject({ status: 'fail', metrics: ['appropriate_scaffolding'] });
  expect(receiver.received.map(({ body }) => body).join()).not.toMatch(/CONTEXT-|MOVE-|PERSONA-|i will try/);

  // A redirect is a failure, and is not followed.
  await until(() => at('/moved', id).length >= 2, 'a retry');
  expect(new Set(at('/moved', id).map(({ headers }) => headers['webhook-id'])).size).toBe(1);
  expect([at('/elsewhere'), at('/all', 'run.finished', id).length, at('/slack', 'gate')]).toEqual([[], 1, []]);
  const deliveries = await allOf((cursor) =>
    tg.client.listDeliveries({ name: 'default', query: { cursor, limit: 3 } }),
  );
  expect(deliveries).toContainEqual(
    expect.objectContaining({
      type: 'gate.failed',
      subject_id: id,
      status: 'pending',
      error: 'The receiver answered 307.',
    }),
  );
  expect(deliveries).toContainEqual(
    expect.objectContaining({ type: 'run.finished', subject_id: id, status: 'delivered', attempts: 1 }),
  );
  expect(JSON.stringify(deliveries) + tg.place.output()).not.toContain('SECRET-PATH');
});

it('tells of a run that its budget has paused', async () => {
  const { id } = await run({ budget_usd: 0 });
  expect((await heard('run.paused', id)).data).toMatchObject({ id, status: 'paused' });
});

it('sends before a command ends, and a server does not start without its secret', async () => {
  const ended = await tg.place.json('--data-dir laptop run --dataset sample --tutors human --sample 2');
  const refused = await tg.place.run('--data-dir laptop serve --port 0', { HOOK_SECRET: '' });
  expect(at('/all', 'run.finished', ended.id)).toHaveLength(1);
  expect(refused).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('webhooks.0.secret_env names HOOK_SECRET, which is not set'),
  });
});
