import { Workplace } from '@tutorgauge/testing';
import { loadConfig } from './config';

const public_url = 'https://tutorgauge.example';
const sign_in = { issuer: 'https://id.example', client_id: 'ours', groups: { leads: { maths: 'admin' } } };
const webhook = { url: 'https://ci.example/hook', secret_env: 'HOOK_SECRET' };

let place;
beforeAll(async () => (place = await Workplace.create()));
afterAll(() => place.remove());
const load = async (content) => (await loadConfig(await place.write('tutorgauge.yaml', content))).hosting;

test('a webhook hears every event unless told otherwise, and public_url loses its slash', async () => {
  expect(await load({ public_url: `${public_url}/`, sign_in, webhooks: [webhook] })).toMatchObject({
    public_url,
    webhooks: [{ events: ['run.finished', 'run.paused', 'gate.failed', 'dataset.created'] }],
  });
});

test.each([
  [{ sign_in }, 'sign_in needs public_url'],
  [{ sign_in, public_url: 'http://tutorgauge.example' }, 'the https:// address'],
  [{ public_url: 'tutorgauge.example' }, 'public_url: must be an address that starts with https://'],
  [{ public_url: `${public_url}/under` }, 'public_url: must have no path'],
  [{ public_url, sign_in: { ...sign_in, issuer: 'http://id.example' } }, 'sign_in.issuer: must start with https://'],
  [{ public_url, sign_in: { ...sign_in, issuer: 'id' } }, 'sign_in.issuer: must be an address'],
  [{ public_url, sign_in: { ...sign_in, groups: { leads: { maths: 'owner' } } } }, 'sign_in.groups.leads.maths'],
  [{ webhooks: [{ url: webhook.url }] }, 'webhooks.0: needs secret_env'],
  [{ webhooks: [{ ...webhook, url_env: 'HOOK_URL' }] }, 'webhooks.0: needs either url or url_env'],
  [{ webhooks: [{ ...webhook, url: 'https://me:word@ci.example' }] }, 'must hold no user or password'],
  [{ webhooks: [{ ...webhook, secret_env: 'whsec_abc=' }] }, 'must be the name of an environment variable'],
  [{ webhooks: [{ ...webhook, events: ['run.done'] }] }, 'webhooks.0.events.0'],
])('%j is refused with its cause', async (content, cause) => {
  await expect(load(content)).rejects.toThrow(cause);
});
