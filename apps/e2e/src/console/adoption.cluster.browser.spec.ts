import { request as forward } from 'node:http';
import { createClient } from '@tutorgauge/client';
import {
  SERVICES,
  serveOnLoopback,
  startIdentityProvider,
  startTutorgauge,
  startWebhookReceiver,
  until,
  WEBHOOK_SECRET,
} from '@tutorgauge/testing';
import { accessFaults, readTableRows, startBrowser } from './browser';

const RUN = { dataset: 'sample', tutors: ['human'], sample: 2, judge: 'builtin/rules' };

let tg, browser, balancer, identities, receiver;
const gateways = () => tg.processes.filter(({ services }) => services.includes('gateway'));

/** Sends requests to the living gateways in turn, as an Ingress does. */
function startBalancer() {
  let turn = 0;
  return serveOnLoopback((request, response) => {
    const { url } = gateways()[turn++ % gateways().length];
    const sent = forward(
      url + request.url,
      { method: request.method, headers: request.headers, agent: false },
      (answer) =>
        answer.on('error', () => response.destroy()).pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    request.pipe(sent.on('error', () => response.destroy()));
  });
}

beforeAll(async () => {
  [browser, balancer, receiver] = await Promise.all([startBrowser(), startBalancer(), startWebhookReceiver()]);
  identities = await startIdentityProvider(balancer.url, { groupsInIdToken: true });
  const groups = { leads: { maths: 'admin', physics: 'viewer' }, historians: { history: 'admin' } };
  tg = await startTutorgauge({
    mode: 'cluster',
    processes: [['gateway'], SERVICES.filter((name) => name !== 'gateway')],
    env: { ...identities.env, HOOK_SECRET: WEBHOOK_SECRET },
    config: {
      public_url: balancer.url,
      sign_in: { ...identities.config, name: 'the school', groups, recheck_seconds: 1 },
      webhooks: [
        {
          url: receiver.url,
          secret_env: 'HOOK_SECRET',
          projects: ['maths'],
          events: ['run.finished'],
          timeout_seconds: 2,
        },
      ],
    },
  });
});
afterAll(() => Promise.all([tg?.stop(), ...[browser, balancer, identities, receiver].map((one) => one?.close())]));

it('a person signs in and makes a key, whose run reaches a webhook past a failure and a killed gateway', async () => {
  const [foreign] = await Promise.all([tg.run({ ...RUN, name: 'Of another project' }), tg.serve(['gateway'], 0)]);
  identities.accounts.set('lead', { name: 'Maths Lead', groups: ['leads'] });
  const page = await browser.visit(`${balancer.url}/admin/keys`);
  expect(await accessFaults(page)).toEqual([]);
  await page.getByRole('link', { name: 'Sign in with the school' }).click();
  await page.getByLabel('User').fill('lead');
  await page.keyboard.press('Enter');
  await page.waitForURL('/projects/maths/admin/keys');
  await page.getByText('Maths Lead · admin').waitFor();
  expect(await page.getByLabel('Project').locator('option').allInnerTexts()).toEqual(['maths', 'physics']);

  await page.getByRole('button', { name: 'New key' }).click();
  await page.getByLabel('What it is for').fill('nightly');
  await page.getByRole('button', { name: 'Make the key' }).click();
  const key = await page.getByLabel('The new key').inputValue();
  await page.getByRole('button', { name: 'Done' }).click();
  expect(await readTableRows(page, 'Keys')).toEqual([
    expect.stringMatching(/^nightly .* member Maths Lead .* Valid until/),
  ]);

  // The first attempt is refused, and the gateway that made it is killed.
  receiver.reply = () => 500;
  const script = createClient({ url: balancer.url, key });
  const { id } = await script.createRun({ body: { ...RUN, name: 'Of the script' } });
  const sender = await until(
    () => gateways().find(({ output }) => output.stderr.includes('webhook failed')),
    'a failure',
  );
  await sender.stop('SIGKILL');
  const failures = receiver.received.length;
  receiver.reply = () => 200;
  const arrived = await until(() => receiver.received[failures], 'the webhook');
  expect(gateways()).toHaveLength(1);
  expect(arrived).toMatchObject({
    isSigned: true,
    headers: { 'webhook-id': receiver.received[0].headers['webhook-id'] },
  });
  const { type, data } = JSON.parse(arrived.body);
  expect([type, data.id, data.status]).toEqual(['run.finished', id, 'complete']);

  // The session lives on at the other gateway, and the link opens the run.
  await page.goto(data.url);
  await page.getByRole('heading', { name: 'Of the script' }).waitFor();
  const other = await page.context().newPage();
  await other.goto(`/projects/default/runs/${foreign.id}`);
  await other.getByText('This project is not one of yours').waitFor();
  await other.getByRole('link', { name: 'Open your own' }).click();
  expect(await readTableRows(other, 'Runs')).toEqual([expect.stringContaining('Of the script')]);
  await other.getByLabel('Project').selectOption('physics');
  await other.getByText('Maths Lead · viewer').waitFor();
  expect(await other.getByText(/Of the script|^Admin$/).count()).toBe(0);

  // Signing out ends it in both tabs, and the provider asks who comes next.
  await other.getByRole('button', { name: 'Sign out' }).click();
  await page.getByRole('heading', { name: 'Sign in' }).waitFor({ timeout: 10_000 });
  expect(await page.getByText('Of the script').count()).toBe(0);
  await page.getByRole('link', { name: 'Sign in with the school' }).click();
  await page.getByLabel('User').waitFor();
  expect((await browser.leave()).filter((fault) => !fault.startsWith(`A request to ${identities.url}/`))).toEqual([]);
});
