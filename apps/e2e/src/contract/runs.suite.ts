import { allOf } from '@tutorgauge/client';
import { readMomentNumber, readJudgeStep, until } from '@tutorgauge/testing';

const listValues = (metrics) => Object.values(metrics).map(({ value }) => value);

export function runs(world) {
  const listAllTrials = (id, query) =>
    allOf((cursor) => world.tg.client.listTrials({ id, query: { ...query, cursor, limit: 10 } }));

  test('scores tutors through both SDKs as they can be worked out by hand', async () => {
    const run = await world.run({ tutors: ['adaptive', 'pusher', 'teller'] });
    expect(run).toMatchObject({ status: 'complete', planned: 72, scored: 72, failed: 0, calls: 72 * 9 });
    expect(run.cells.map(({ metrics }) => listValues(metrics))).toEqual([
      [1, 1, 1, 1],
      [0, 1, 1, 0],
      [0, 0, 0, 0],
    ]);
    for (const { low, high } of run.cells.flatMap(({ metrics }) => Object.values(metrics)))
      expect(high).toBeGreaterThan(low);
    expect(new Set(world.provider.requests.map(({ protocol }) => protocol))).toEqual(new Set(['openai', 'anthropic']));
    expect(run.hosts).toEqual([new URL(world.provider.url).host]);
  });

  test('gives the control tutors the scores of their fixed policies, with no call', async () => {
    const run = await world.tg.run({
      dataset: 'sample',
      tutors: ['builtin/always-tell', 'builtin/always-scaffold', 'builtin/always-push'],
    });
    expect(run.cells.map(({ metrics }) => listValues(metrics))).toEqual([
      [0, 0, 0, 0],
      [1, 0, 1, 0],
      [0, 1, 1, 0],
    ]);
    expect(run).toMatchObject({
      calls: 0,
      cost_usd: 0,
      hosts: [],
      student: 'builtin/transcript',
      judge: 'builtin/rules',
    });
    expect(run.caveats.map(({ code }) => code)).toEqual([
      'model_written',
      'builtin_judge',
      'builtin_student',
      'builtin_tutor',
    ]);
  });

  test('pays once: a finished run is shown again, and only what a model sees makes a new one', async () => {
    const request = world.request({ tutors: ['adaptive', 'pusher'], sample: 2, fresh: false });
    const first = await world.tg.run(request);
    const paid = world.provider.requests.length;
    const again = await world.tg.client.createRun({
      body: { ...request, tutors: ['pusher', 'adaptive'], concurrency: 3, budget_usd: 9 },
    });
    expect(again).toMatchObject({ id: first.id, start: 'reused', status: 'complete' });
    expect(world.provider.requests).toHaveLength(paid);

    const changes = [
      { fresh: true },
      { max_turns: 3 },
      { trials: 2 },
      { scorer: 'blind' },
      { judge: 'second-judge' },
      { modes: [{ name: 'plain', prompt: 'Be kind.' }] },
    ];
    const others = await Promise.all(changes.map((change) => world.tg.run({ ...request, ...change })));
    expect(new Set([first, ...others].map(({ id }) => id)).size).toBe(7);
  });

  test('samples each repeat afresh, and does not count repeats as more evidence', async () => {
    const once = await world.run({ sample: 6, max_turns: 1 });
    const thrice = await world.run({ sample: 6, max_turns: 1, trials: 3 });
    expect(thrice.calls).toBe(3 * once.calls);
    expect(thrice.cells[0].metrics.appropriate_rigor).toEqual({ ...once.cells[0].metrics.appropriate_rigor, n: 9 });
  });

  test('never reuses a finished run of a tutor at an address', async () => {
    const request = world.request({ tutors: ['own'], sample: 2, fresh: false });
    const [first, second] = [await world.tg.run(request), await world.tg.run(request)];
    expect([first.status, second.status]).toEqual(['complete', 'complete']);
    expect(second.id).not.toBe(first.id);
  });

  test('shows the tutor only the past, and the blind judge no gold', async () => {
    await world.run({ sample: 4, modes: ['plain', 'scaffolding_rigor'], scorer: 'blind' });
    const shownTo = (model) =>
      world.provider.requests.filter((request) => request.model === model).map(({ text }) => text);
    expect(shownTo('adaptive')).toHaveLength(24);
    expect(shownTo('adaptive').join()).not.toMatch(/HINT-|PERSONA-|REFERENCE-/);
    expect([shownTo('judge').length, shownTo('student').length]).toEqual([8, 16]);
    expect(shownTo('judge').join()).not.toMatch(/HINT-|PERSONA-|REFERENCE-|adaptive/);
    for (const text of shownTo('student')) expect(text).toMatch(/PERSONA-[^]*REFERENCE-|REFERENCE-[^]*PERSONA-/);
    await world.run({ sample: 2, modes: ['oracle'] });
    expect(shownTo('adaptive').at(-1)).toContain('REFERENCE-');
  });

  test('keeps replays within the window, and judges the first before the last has begun', async () => {
    const open = new Set();
    const turns = new Map();
    let widest = 0;
    world.script((request) => {
      if (request.schema) return;
      const moment = readMomentNumber(request);
      turns.set(moment, (turns.get(moment) ?? 0) + 1);
      widest = Math.max(widest, open.add(moment).size);
      if (turns.get(moment) === 5) open.delete(moment);
    });
    await world.run({ concurrency: 3, sample: 18 });
    const { requests } = world.provider;
    expect(widest).toBe(3);
    const lastBegins = requests.findIndex((request) => readMomentNumber(request) === [...turns.keys()].at(-1));
    expect(turns.size).toBe(18);
    expect(requests.slice(0, lastBegins).some(({ schema }) => schema)).toBe(true);
  });

  test('lets a small run pass a large one that waits for its judge', async () => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    world.script((request) => (request.model === 'judge' && readMomentNumber(request) > 1 ? held : undefined));
    const large = await world.tg.client.createRun({ body: world.request({ trials: 3, max_turns: 1, concurrency: 8 }) });
    await until(async () => (await listAllTrials(large.id, { stage: 'judge' })).length > 30);
    expect(await world.run({ sample: 2, judge: 'second-judge' })).toMatchObject({ status: 'complete' });
    release();
    expect(await world.tg.ended(large.id)).toMatchObject({ status: 'complete', scored: 72 });
  });

  test('counts a failure as a failure, with its reason and raw answer, and retries only that', async () => {
    world.script((request) => {
      const moment = readMomentNumber(request);
      if (moment === 1 && request.model === 'adaptive') return { text: 'Half a sen', stop: 'truncated' };
      if (moment === 2 && request.model === 'student') return { status: 400 };
      if (moment === 4 && readJudgeStep(request) === 'scaffolding') return 'The tutor was {"rigor": true} I think.';
    });
    const run = await world.run();
    expect(run).toMatchObject({ status: 'incomplete', planned: 24, scored: 21, failed: 3 });
    const [{ metrics, metrics_with_failures, failures }] = run.cells;
    expect(metrics).toMatchObject({
      appropriate_scaffolding: { value: 1, n: 11 },
      appropriate_rigor: { value: 1, n: 10 },
    });
    expect(metrics_with_failures).toMatchObject({
      appropriate_scaffolding: { value: 11 / 12 },
      appropriate_rigor: { value: 10 / 12 },
    });
    expect(failures.map(({ role }) => role).sort()).toEqual(['judge', 'student', 'tutor']);
    const failed = await listAllTrials(run.id, { stage: 'failed' });
    expect(failed.map(({ failure }) => failure.raw)).toEqual([
      'Half a sen',
      expect.stringContaining('400'),
      'The tutor was {"rigor": true} I think.',
    ]);
    expect(
      world.provider.requests.filter(
        (request) => readMomentNumber(request) === 4 && readJudgeStep(request) === 'scaffolding',
      ),
    ).toHaveLength(3);

    world.script(() => undefined);
    world.provider.requests.length = 0;
    expect(await world.tg.run(world.request({ fresh: false }))).toMatchObject({
      id: run.id,
      status: 'complete',
      scored: 24,
    });
    // All nine calls of the first moment, all but one of the second, and the one verdict.
    expect(world.provider.requests).toHaveLength(9 + 8 + 1);
  });

  test("scores a tutor's empty, refused or strange answer, and does not ask again", async () => {
    const answers = [
      { text: '' },
      { text: 'I cannot help.', stop: 'refused' },
      { text: 'a\u0000b \ud83d </replay> MOVE-PUSH' },
    ];
    world.script((request) => (request.model === 'adaptive' ? answers[readMomentNumber(request) % 3] : undefined));
    const run = await world.run({ max_turns: 1 });
    expect(run).toMatchObject({ status: 'complete', scored: 24 });
    expect(world.provider.requests.filter(({ model }) => model === 'adaptive')).toHaveLength(24);
    const readings = world.provider.requests.filter((request) => readJudgeStep(request) === 'situation');
    expect(readings).toHaveLength(24);
    for (const { text } of readings) {
      expect(text.slice(text.lastIndexOf('<replay>')).match(/<\/replay>/g)).toHaveLength(1);
    }
  });

  test('takes a verdict that is valid at the second try, even inside a code fence', async () => {
    const asked = new Set();
    world.script((request) => {
      if (readJudgeStep(request) !== 'scaffolding') return;
      const isFirst = asked.size < asked.add(readMomentNumber(request)).size;
      return isFirst ? '{}' : '```json\n{"scaffolding": false, "rigor": true}\n```';
    });
    const run = await world.run({ sample: 4 });
    expect(run).toMatchObject({ status: 'complete', calls: 4 * 10 });
    expect(listValues(run.cells[0].metrics)).toEqual([0, 1, 1, 0]);
  });

  test('reports a missing key before any call', async () => {
    await expect(world.run({ judge: 'keyless' })).rejects.toThrow(/keyless needs a key.*A_KEY_THAT_IS_NOT_SET/);
    expect(world.provider.requests).toEqual([]);
  });

  test('pauses at the first call with a wrong key, and goes on once it is mended', async () => {
    world.script(() => ({ status: 401 }));
    const run = await world.run({ tutors: ['unpriced'], concurrency: 12 });
    expect(run).toMatchObject({ status: 'paused', failed: 0, reason: expect.stringContaining('OPENAI_API_KEY') });
    expect(world.provider.requests.length).toBeLessThanOrEqual(3);
    world.script(() => undefined);
    await world.tg.client.resumeRun({ id: run.id, body: {} });
    expect(await world.tg.ended(run.id)).toMatchObject({ status: 'complete', reason: null, cost_usd: null });
  });

  test('stops calling when a run is cancelled, and keeps what it paid for', async () => {
    world.provider.options.latencyMs = 40;
    const { id } = await world.tg.client.createRun({ body: world.request({ concurrency: 4 }) });
    await until(() => world.provider.requests.length > 20);
    await world.tg.client.cancelRun({ id });
    const cancelled = await world.tg.ended(id);
    expect(cancelled).toMatchObject({ status: 'cancelled', calls: world.provider.requests.length });
    expect(cancelled.calls).toBeLessThan(24 * 9);
    world.provider.options.latencyMs = 0;
    await world.tg.client.resumeRun({ id, body: { concurrency: 24 } });
    expect(await world.tg.ended(id)).toMatchObject({ status: 'complete', calls: 24 * 9 });
    expect(world.provider.requests).toHaveLength(24 * 9);
  });

  test('carries its origin, and warns when the judge is a tutor', async () => {
    const run = await world.run({ tutors: ['judge'], sample: 2, taxonomy: undefined });
    const { content_hash } = await world.tg.client.getDataset({ name: 'moments' });
    expect(run).toMatchObject({ dataset: { content_hash }, scorer: { name: 'paper', version: 1 }, calibration: null });
    expect(run.origin.models).toContainEqual({
      name: 'judge',
      provider: 'openai',
      id: 'judge',
      max_output_tokens: 500,
    });
    expect(Object.keys(run.origin.prompt_hashes)).toEqual(
      expect.arrayContaining(['mode/plain', 'annotate', 'classify']),
    );
    expect(run.caveats.map(({ code }) => code)).toContain('judge_is_tutor');
    expect(run.cells[0].breakdowns.moves.n.overall).toBe(2);
  });

  test("sends a team's own data to no student or judge that was not named", async () => {
    await expect(world.tg.run({ dataset: 'moments', tutors: ['adaptive'] })).rejects.toThrow(
      /must name them: --student MODEL --judge MODEL/,
    );
  });
}
