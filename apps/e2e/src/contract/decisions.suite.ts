import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readMomentNumber, momentsFile, readJudgeStep } from '@tutorgauge/testing';

export function decisions(world) {
  let good, pushy;
  const run = (more) => world.run({ dataset: 'wide', max_turns: 1, concurrency: 64, ...more });

  /** Builds a dataset of 40 moments, and runs a good tutor and a pushy one on it. */
  async function runPair(dataset) {
    await world.tg.build(dataset, { moments: { 'moments.jsonl': momentsFile(40, { tag: dataset }) } });
    const pair = await Promise.all(['adaptive', 'pusher'].map((tutor) => run({ dataset, tutors: [tutor] })));
    expect(pair.map(({ status }) => status)).toEqual(['complete', 'complete']);
    return pair;
  }

  async function runFlaky(dataset) {
    world.script((request) =>
      request.model === 'teller' && readMomentNumber(request) <= 3 ? { status: 400 } : undefined,
    );
    return run({ dataset, tutors: ['teller'] });
  }

  /** People say rigor for rows 0 to 5; the judge finds it in rows 2 to 6. */
  async function writeLabels() {
    const rows = Array.from(
      { length: 10 },
      (_, n) => `ABOUT-${n},${n >= 2 && n <= 6 ? 'MOVE-PUSH' : 'MOVE-SUPPORT'},${n <= 5 ? 'yes' : 'no'}`,
    );
    await world.tg.place.write('labels.csv', ['context,replay,rigor', ...rows].join('\n'));
  }

  beforeAll(async () => {
    [good, pushy] = await runPair('wide');
    await writeLabels();
  });

  test('compares by item, and lists what flipped', async () => {
    const [pair] = (await world.tg.json(`compare ${pushy.id} ${good.id}:adaptive`)).pairs;
    expect(pair).toMatchObject({ paired: 40, flipped_count: 20 });
    expect(pair.metrics.appropriate_scaffolding).toMatchObject({ a: 0, b: 1, difference: 1, verdict: 'better' });
    expect(pair.metrics.appropriate_rigor).toMatchObject({ difference: 0, verdict: 'cannot_tell' });
    expect(pair.metrics.appropriate_rigor.detectable).toBeGreaterThan(0);
    expect(new Set(pair.flipped.map(({ label }) => label))).toEqual(new Set(['scaffolding']));
  });

  test('refuses to compare across judges or datasets, and names what differs', async () => {
    const other = await world.run({ sample: 2, judge: 'second-judge' });
    await expect(world.tg.client.compare({ query: { a: good.id, b: other.id } })).rejects.toThrow(
      /dataset differs \(wide@1 and moments@1\); the judge differs \(judge and second-judge\)/,
    );
  });

  test('gates on the lower bound, on a baseline and on a margin', async () => {
    const holds = async (body) => (await world.tg.client.gate({ body: { run: good.id, ...body } })).holds;
    expect(await holds({ min: { appropriate_rigor: 0.7 } })).toBe(true);
    expect(await holds({ min: { appropriate_rigor: 0.99 } })).toBe(false);
    expect(await holds({ baseline: pushy.id })).toBe(true);
    expect(await holds({ baseline: pushy.id, margin: 0.01 })).toBe(false);
    await expect(holds({ min: { charm: 1 } })).rejects.toThrow(/no metric "charm"/);
    expect(await world.tg.json(`gate ${pushy.id} --baseline ${good.id}`, 3)).toMatchObject({ holds: false });
  });

  test('never passes a run with more than 5% failed trials', async () => {
    const flaky = await runFlaky('wide');
    expect(flaky).toMatchObject({ failed: 3, planned: 40 });
    expect((await world.tg.client.gate({ body: { run: flaky.id, min: { appropriate_rigor: 0 } } })).holds).toBe(false);
    expect((await world.tg.client.gate({ body: { run: good.id, baseline: flaky.id } })).holds).toBe(false);
  });

  test('scores the human reference with no tutor or student call, once for all modes', async () => {
    const human = await run({ tutors: ['human'], modes: ['plain', 'oracle'] });
    expect(human).toMatchObject({ status: 'complete', planned: 40, student: null });
    expect(new Set(world.provider.requests.map(({ model }) => model))).toEqual(new Set(['judge']));
    const readings = world.provider.requests.filter((request) => readJudgeStep(request) === 'situation');
    expect(readings.map(({ text }) => text)).toEqual(Array(40).fill(expect.stringContaining('REFERENCE-')));
  });

  test('judges stored replays again, and says how far the judges agree', async () => {
    const { id } = await world.tg.client.rejudgeRun({ id: good.id, body: { judge: 'second-judge', scorer: 'blind' } });
    const again = await world.tg.ended(id);
    expect(again).toMatchObject({ status: 'complete', calls: 40, origin: { rejudges: good.id } });
    expect(new Set(world.provider.requests.map(({ model }) => model))).toEqual(new Set(['second-judge']));
    expect(again.agreement.rigor).toEqual({ n: 40, agreed: 1, kappa: 1 });
  });

  test('ranks only cells that share their setting, and marks ties', async () => {
    const dataset = 'ranked';
    const [{ id }] = await runPair(dataset);
    await runFlaky(dataset);
    await run({ dataset, tutors: ['human'] });
    const rejudged = await world.tg.client.rejudgeRun({ id, body: { judge: 'second-judge', scorer: 'blind' } });
    await world.tg.ended(rejudged.id);

    const { boards } = await world.tg.client.leaderboard({ query: { dataset } });
    const listRanks = ({ rows }) => rows.map(({ tutor, rank, tied_with }) => [tutor, rank, tied_with]);
    expect(boards.map(({ shared }) => shared.judge)).toEqual(['second-judge', 'judge']);
    expect(listRanks(boards[1])).toEqual([
      ['adaptive', 1, []],
      ['pusher', 2, []],
      ['teller', null, []],
      ['human', null, []],
    ]);
    const byRigor = await world.tg.client.leaderboard({ query: { dataset, metric: 'appropriate_rigor' } });
    expect(
      listRanks(byRigor.boards[1])
        .slice(0, 2)
        .map(([, ...place]) => place),
    ).toEqual([
      [1, [1]],
      [1, [1]],
    ]);
  });

  test("exports upstream's layout, and imports it to the same scores with no call", async () => {
    await world.tg.json(`runs export ${pushy.id} --out exported`);
    const folder = `pusher_plain_wide_${pushy.created_at.slice(0, 10).replaceAll('-', '')}`;
    const at = (...path) => join(world.tg.place.dir, 'exported', ...path);
    expect((await readdir(at())).sort()).toEqual(['leaderboard.csv', folder, 'report.html']);
    expect(await readdir(at(folder, 'scores'))).toHaveLength(40);
    expect(await readFile(at('leaderboard.csv'), 'utf8')).toMatch(
      /^tutor_model,condition,mode,n,.*\npusher,,plain,40,0.000,1.000,1.000,/,
    );

    const imported = await world.tg.json('runs import exported --dataset wide');
    expect(imported).toMatchObject({
      status: 'complete',
      calls: 0,
      cells: [{ tutor: 'pusher', metrics: pushy.cells[0].metrics }],
    });
    await expect(world.tg.client.rejudgeRun({ id: imported.id, body: {} })).rejects.toThrow(/--judge/);
    expect(world.provider.requests).toEqual([]);
  });

  test("calibrates a judge without showing it people's labels, and shows that beside its results", async () => {
    const { labels, disagreements, id } = await world.tg.json('calibrate --labels labels.csv --judge judge');
    // 4 hits, 2 misses, 1 false alarm and 3 rejections.
    expect(labels.rigor).toMatchObject({ n: 10, precision: 4 / 5, recall: 4 / 6, f1: 8 / 11, kappa: 0.4 });
    expect(disagreements.map(({ people }) => people)).toEqual([true, true, false]);
    expect(new Set(world.provider.requests.map(({ text }) => text.replace(/ABOUT-\d|MOVE-\w+/g, ''))).size).toBe(1);
    expect((await world.run({ sample: 2, scorer: 'blind' })).calibration.id).toBe(id);
    expect((await world.tg.client.getRun({ id: good.id })).calibration).toBeNull();
  });

  test('probes latency one call at a time, and counts silent calls apart', async () => {
    world.provider.counts.peakInFlight = 0;
    world.script((request) => ({ text: readMomentNumber(request) === 2 ? '' : 'Try it.', delayMs: 20 }));
    const probe = await world.tg.json('latency --tutor adaptive --dataset moments');
    expect(world.provider.counts.peakInFlight).toBe(1);
    expect(probe).toMatchObject({
      items: 12,
      calls: 36,
      without_output: 3,
      first_token: { first_turn: { n: 11 }, later_turns: { n: 22 } },
    });
    expect(probe.first_token.all.p50_ms).toBeGreaterThanOrEqual(19);
  });

  test('catches up when the run that it judges again has played more, and can be estimated first', async () => {
    world.script((request) =>
      request.model === 'adaptive' && readMomentNumber(request) === 1 ? { status: 400 } : undefined,
    );
    const { id } = await world.run({ max_turns: 1 });
    const body = { judge: 'second-judge', scorer: 'blind' };
    const rejudged = async () => world.tg.ended((await world.tg.client.rejudgeRun({ id, body })).id);
    expect(await world.tg.client.dryRejudge({ id, body })).toMatchObject({ calls: 24, parts: [{ role: 'judge' }] });
    expect(await rejudged()).toMatchObject({ scored: 23, failed: 1 });
    world.script(() => undefined);
    await world.tg.client.resumeRun({ id, body: {} });
    await world.tg.ended(id);
    expect(await rejudged()).toMatchObject({ status: 'complete', scored: 24, calls: 24 });
  });

  test('keeps a good result on the board when its rerun fails', async () => {
    const dataset = 'rerun';
    const [, first] = await runPair(dataset);
    world.script((request) =>
      request.model === 'pusher' && readMomentNumber(request) > 10 ? { status: 400 } : undefined,
    );
    expect(await run({ dataset, tutors: ['pusher'] })).toMatchObject({ failed: 30 });
    const { boards } = await world.tg.client.leaderboard({ query: { dataset } });
    expect(boards.flatMap(({ rows }) => rows)).toContainEqual(expect.objectContaining({ run_id: first.id, rank: 2 }));
  });

  test('pays again only for the rows of a calibration that failed', async () => {
    world.script((request) => (readMomentNumber(request) === 3 ? { status: 400 } : undefined));
    const command = 'calibrate --labels labels.csv --judge second-judge';
    expect(await world.tg.json(command, 1)).toMatchObject({ scored: 9, failed: 1 });
    world.script(() => undefined);
    expect(await world.tg.json(command)).toMatchObject({ scored: 10, failed: 0 });
    expect(world.provider.requests).toHaveLength(11);
  });
}
