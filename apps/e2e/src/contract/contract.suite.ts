import {
  actors,
  ACTORS_CONFIG,
  CAST,
  freePort,
  momentsFile,
  startIdentityProvider,
  startProvider,
  startTutorgauge,
} from '@tutorgauge/testing';
import { api } from './api.suite';
import { datasets } from './datasets.suite';
import { decisions } from './decisions.suite';
import { money } from './money.suite';
import { runs } from './runs.suite';

/** What holds however Tutorgauge is deployed. */
export function contract(mode) {
  const world = {
    mode,
    /** A fresh run of the actors on 24 moments, twelve of each label. */
    request: (more = {}) => ({ dataset: 'moments', tutors: ['adaptive'], ...CAST, fresh: true, ...more }),
    run: (more) => world.tg.run(world.request(more)),
    /** Has some requests answered in another way. */
    script(reply) {
      world.provider.options.reply = async (request) => (await reply(request)) ?? actors(request);
    },
  };

  const logLines = () => world.tg.processes.flatMap(({ output }) => output.stderr.split('\n').slice(0, -1));

  beforeAll(async () => {
    world.provider = await startProvider({ reply: actors });
    const models = {
      ...ACTORS_CONFIG.models,
      own: { url: world.provider.tutorUrl },
      keyless: { model: 'openai/keyless', api_key_env: 'A_KEY_THAT_IS_NOT_SET' },
      private: { model: 'openai/adaptive', projects: ['elsewhere'] },
    };
    const port = await freePort();
    const public_url = `http://127.0.0.1:${port}`;
    world.identities = await startIdentityProvider(public_url);
    const groups = { outsiders: { elsewhere: 'admin' }, readers: { default: 'viewer' } };
    const config = { models, public_url, sign_in: { ...world.identities.config, groups } };
    world.tg = await startTutorgauge({ mode, port, env: { ...world.provider.env, ...world.identities.env }, config });
    world.tg.key ??= (await world.tg.makeKey('default', 'admin')).key;
    await world.tg.build('moments', { moments: { 'moments.jsonl': momentsFile(24) } });
  });
  beforeEach(() => {
    world.provider.requests.length = 0;
    world.provider.batches.length = 0;
  });
  afterEach(() => {
    Object.assign(world.provider.options, { reply: actors, latencyMs: 0, holdBatches: false });
  });
  // Whatever a test did, it logged no error, no conversation's text and no key.
  const checked = new Set();
  afterEach(() => {
    const lines = logLines().filter((line) => !checked.has(line));
    for (const line of lines) checked.add(line);
    expect(lines.filter((line) => JSON.parse(line).level === 'error')).toEqual([]);
    const keys = [world.tg.key, world.provider.env.OPENAI_API_KEY].join('|');
    expect(lines.join()).not.toMatch(new RegExp(`CONTEXT-|MOVE-|PERSONA-|Zuleika|Okonjo|${keys}`, 'i'));
  });
  afterAll(() => Promise.all([world.tg?.stop(), world.provider.close(), world.identities?.close()]));

  for (const suite of [runs, decisions, money, datasets, api]) describe(`${mode}: ${suite.name}`, () => suite(world));

  test(`${mode}: the log ties a run to its request and to a trial that failed`, async () => {
    world.script(({ model }) => (model === 'student' ? { status: 400 } : undefined));
    const { id } = await world.run({ sample: 2 });
    const lines = logLines().map((line) => JSON.parse(line));
    for (const field of ['request_id', 'trial_id'])
      expect(lines).toContainEqual(expect.objectContaining({ run_id: id, [field]: expect.any(String) }));
  });
}
