import { actors, ACTORS_CONFIG, CAST, momentsFile, startProvider, startTutorgauge } from '@tutorgauge/testing';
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

  beforeAll(async () => {
    world.provider = await startProvider();
    const models = {
      ...ACTORS_CONFIG.models,
      own: { url: world.provider.tutorUrl },
      keyless: { model: 'openai/keyless', api_key_env: 'A_KEY_THAT_IS_NOT_SET' },
      private: { model: 'openai/adaptive', projects: ['elsewhere'] },
    };
    world.tg = await startTutorgauge({ mode, env: world.provider.env, config: { models } });
    world.tg.key ??= (await world.tg.makeKey('default', 'admin')).key;
    await world.tg.build('moments', { moments: { 'moments.jsonl': momentsFile(24) } });
  });
  beforeEach(() => {
    Object.assign(world.provider.options, { reply: actors, latencyMs: 0, holdBatches: false });
    world.provider.requests.length = 0;
    world.provider.batches.length = 0;
  });
  afterAll(() => Promise.all([world.tg?.stop(), world.provider.close()]));

  for (const suite of [runs, decisions, money, datasets, api]) describe(`${mode}: ${suite.name}`, () => suite(world));

  test(`${mode}: no log line holds a conversation's text or a key, and none is an error`, () => {
    const lines = world.tg.processes
      .flatMap(({ output }) => output.stderr.trim().split('\n'))
      .map((line) => JSON.parse(line));
    expect(lines.some(({ run_id, trial_id }) => run_id && trial_id)).toBe(true);
    expect(lines.some(({ request_id, run_id }) => request_id && run_id)).toBe(true);
    expect(lines.filter(({ level }) => level === 'error')).toEqual([]);
    const keys = [world.tg.key, world.provider.env.OPENAI_API_KEY].join('|');
    expect(JSON.stringify(lines)).not.toMatch(new RegExp(`CONTEXT-|MOVE-|PERSONA-|Zuleika|Okonjo|${keys}`, 'i'));
  });
}
