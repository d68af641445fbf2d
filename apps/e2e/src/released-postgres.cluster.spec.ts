import { readdirSync, readFileSync } from 'node:fs';
import { brotliDecompressSync } from 'node:zlib';
import { actors, freePort, startNats, startPostgres, startProvider, Tutorgauge, Workplace } from '@tutorgauge/testing';
import pg from 'pg';

const released = new URL('../../cli/released/', import.meta.url);
const recordings = readdirSync(released).filter((name) => /^postgres-.*\.json\.br$/.test(name));

/**
 * A metric's description and a caveat's text are a version's own wording, which a later one may improve. Version 0.1.0
 * also gave control tutors a rank, which was a wrong result.
 */
function asShownNow(key, value) {
  if (value?.rank && value.tutor.startsWith('builtin/')) return { ...value, rank: null };
  if (key === 'metric_info') return value.map(({ description, ...info }) => info);
  return key === 'caveats' ? value.map(({ text, ...caveat }) => caveat) : value;
}

describe.each(recordings)('%s, migrated', (name) => {
  const json = brotliDecompressSync(readFileSync(new URL(name, released))).toString();
  const { sql, config, secret, key, runs, views } = JSON.parse(json, asShownNow);
  const shown = new Map();
  let provider, tg, withWrongSecret;

  beforeAll(async () => {
    provider = await startProvider({ reply: actors });
    const [postgres, nats] = await Promise.all([startPostgres(), startNats()]);
    const env = { ...provider.env, DATABASE_URL: postgres.url, NATS_URL: nats.url, TUTORGAUGE_SECRET: secret };
    tg = new Tutorgauge(await Workplace.create(env), await freePort(), postgres, nats);
    tg.key = key;
    const database = new pg.Pool({ connectionString: postgres.url });
    await database.query(sql).finally(() => database.end());
    await tg.place.write('tutorgauge.yaml', config);
    await tg.place.json('migrate');
    withWrongSecret = await tg.place.run('runs list', { TUTORGAUGE_SECRET: 'another' });
    await tg.serve();
    // Read before any test finishes a run, which changes that run and the leaderboard.
    for (const path of Object.keys(views)) {
      const response = await fetch(`${tg.url}/v1/${path}`, { headers: { authorization: `Bearer ${key}` } });
      shown.set(path, await response.json());
    }
  });
  beforeEach(() => void (provider.requests.length = 0));
  afterAll(() => Promise.all([tg?.stop(), provider?.close()]));

  test.each(Object.keys(views))('shows %s as the release did, to a key that the release made', (path) => {
    expect(shown.get(path)).toMatchObject(views[path]);
  });

  test('stops a process that has another secret, until the secret is rotated to that one', async () => {
    expect(withWrongSecret).toMatchObject({ code: 2, stderr: expect.stringContaining('tutorgauge secret rotate') });
    const rotate = (from, to) =>
      tg.place.json('secret rotate', 0, { TUTORGAUGE_SECRET: from, TUTORGAUGE_NEW_SECRET: to });
    expect(await rotate(secret, 'another')).toEqual({ rotated: true });
    expect((await tg.place.run('runs list', { TUTORGAUGE_SECRET: 'another' })).code).toBe(0);
    const reset = await tg.place.run('secret reset --yes');
    expect(reset).toMatchObject({ code: 2, stderr: expect.stringContaining('still run with the old secret') });
    await rotate('another', secret);
  });

  // An import is never reused. A run of the bundled sample is a new one once the sample has changed. So is one whose
  // model judge was asked for its reasoning: by the blind scorer, or on the long-term benchmark.
  const isRepeatable = ({ command }) =>
    !/^runs import|--dataset sample |--scorer blind|sample-longterm.* --judge judge/.test(command);

  test.each(runs.filter((each) => !each.finished && isRepeatable(each)))(
    'finds the $title run by its command, and calls no model',
    async ({ command, run: { id, calls, origin } }) => {
      expect(await tg.json(command)).toMatchObject({ id, start: 'reused', status: 'complete', calls, origin });
      expect(provider.requests).toEqual([]);
    },
  );

  test.each(runs.filter(({ finished }) => finished))(
    'finishes the $title run as the release would have, without paying twice',
    async (recorded) => {
      const { id, calls } = recorded.run;
      const started = isRepeatable(recorded)
        ? await tg.json(`${recorded.command} --budget 10`)
        : await tg.client.resumeRun({ id, body: { budget_usd: 10 } });
      expect(started).toMatchObject({ id, start: 'continued' });

      const { finished } = recorded;
      expect(await tg.ended(id)).toMatchObject({
        status: 'complete',
        scored: finished.planned,
        calls: finished.calls,
        origin: { identity: finished.origin.identity },
        cells: finished.cells.map(({ metrics, totals, breakdowns }) => ({ metrics, totals, breakdowns })),
      });
      expect(provider.requests).toHaveLength(finished.calls - calls);
    },
  );
});
