import { actors, ACTORS_CONFIG, CAST, readMomentNumber, momentsFile, SERVICES } from '@tutorgauge/testing';
import { startProvider, startTutorgauge } from '@tutorgauge/testing';
import pg from 'pg';

let provider, tg;
const request = (more) => ({ dataset: 'moments', tutors: ['adaptive'], ...CAST, max_turns: 1, fresh: true, ...more });

beforeAll(async () => {
  // `teller` says 70 words more on the first six of the 24 moments.
  const reply = (asked) =>
    asked.model === 'teller' && readMomentNumber(asked) <= 6 ? actors(asked) + ' word'.repeat(70) : actors(asked);
  provider = await startProvider({ reply });
  tg = await startTutorgauge({ mode: 'cluster', processes: [SERVICES], env: provider.env, config: ACTORS_CONFIG });
  await tg.build('moments', { moments: { 'moments.jsonl': momentsFile(24) } });
});
afterAll(() => Promise.all([tg?.stop(), provider.close()]));

test("an added scorer's metric is compared, gated and ranked like any other", async () => {
  const flags = '--dataset moments --student student --judge judge --max-turns 1 --no-taxonomy --add-scorer brevity';
  const { id, cells } = await tg.json(`run ${flags} --tutors adaptive teller`);
  expect(cells.map(({ metrics }) => metrics.brevity.value)).toEqual([1, 18 / 24]);

  const [pair] = (await tg.json(`compare ${id}:adaptive ${id}:teller`)).pairs;
  expect(pair.metrics.brevity).toMatchObject({ difference: -0.25, n: 24 });
  await tg.json(`gate ${id}:adaptive --min brevity=0.7`);
  await tg.json(`gate ${id}:teller --min brevity=0.7`, 3);
  const { boards } = await tg.client.leaderboard({ query: { metric: 'brevity' } });
  expect(boards.find(({ ranked_by }) => ranked_by === 'brevity').rows).toMatchObject([
    { tutor: 'adaptive', rank: 1 },
    { tutor: 'teller', rank: 2 },
  ]);
});

test('a scorer that is added to stored trials keeps their verdicts, and makes no call for them', async () => {
  const first = await tg.run(request({ tutors: ['pusher'] }));
  const again = await tg.json(`runs rejudge ${first.id} --add-scorer brevity`);
  expect(again).toMatchObject({ kind: 'rejudge', status: 'complete', scored: 24, calls: 0, agreement: {} });
  expect(again.cells[0].metrics).toMatchObject({ ...first.cells[0].metrics, brevity: { value: 1, n: 24 } });

  const { verdicts, conversation } = await tg.client.getTrial({ id: again.id, position: '1' });
  expect(verdicts.map(({ scorer, judge }) => `${scorer} ${judge}`)).toEqual(['paper judge', 'brevity judge']);
  expect(conversation.turns.filter(({ judged }) => judged)).toMatchObject([
    { role: 'tutor', text: expect.stringContaining('MOVE-PUSH') },
  ]);
  const { pairs, caveats } = await tg.client.compare({ query: { a: first.id, b: again.id } });
  expect(Object.keys(pairs[0].metrics)).toEqual(Object.keys(first.cells[0].metrics));
  expect(caveats.map(({ code }) => code)).toContain('metrics_differ');
});

test('a run that a server continues by itself after an upgrade names both versions of its scorer', async () => {
  const { id, status, scorer } = await tg.run(request({ budget_usd: 0 }));
  expect(status).toBe('paused');
  const database = new pg.Client(tg.postgres.url);
  await database.connect();
  await database.query(
    `UPDATE run SET status = 'running', budget_usd = NULL,
       plan = jsonb_set(plan::jsonb, '{scorers,0,version}', '0')::json WHERE id = $1`,
    [id],
  );
  await database.end();

  const run = await tg.ended(id);
  expect(run).toMatchObject({ status: 'complete', scorer });
  expect(run.caveats.map(({ code }) => code)).toContain('scorer_upgraded');
  expect((await tg.client.getTrial({ id, position: '1' })).verdicts).toMatchObject([{ version: scorer.version }]);
});
