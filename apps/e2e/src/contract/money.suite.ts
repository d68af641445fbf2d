import { until } from '@tutorgauge/testing';

export function money(world) {
  /** The provider's own count, at $1 and $10 for a million tokens, and half that in a batch. */
  const billed = () =>
    world.provider.requests.reduce(
      (sum, { usage, batch }) =>
        sum + (usage ? ((usage.input_uncached + 10 * usage.output) / 1e6) * (batch ? 0.5 : 1) : 0),
      0,
    );

  test('estimates a run with no call, and the run falls within the estimate', async () => {
    const estimate = await world.tg.client.dryRun({ body: world.request() });
    expect(world.provider.requests).toEqual([]);
    expect(estimate).toMatchObject({ trials: 24, calls: 24 * 9 });
    const run = await world.run();
    expect(run.cost_usd).toBeCloseTo(billed(), 9);
    expect(run.cost_usd).toBeGreaterThan(estimate.cost_usd.low);
    expect(run.cost_usd).toBeLessThan(estimate.cost_usd.high);
  });

  test('pauses between 80% and 105% of a budget, and resumes with a larger one', async () => {
    world.provider.options.latencyMs = 10;
    const paused = await world.run({ budget_usd: 0.05, concurrency: 24 });
    expect(paused).toMatchObject({
      status: 'paused',
      failed: 0,
      reason: expect.stringMatching(/budget of \$0.05.*larger --budget/),
    });
    expect(paused.cost_usd).toBeCloseTo(billed(), 9);
    expect(billed()).toBeGreaterThanOrEqual(0.04);
    expect(billed()).toBeLessThanOrEqual(0.0525);
    await world.tg.client.resumeRun({ id: paused.id, body: { budget_usd: 5 } });
    expect(await world.tg.ended(paused.id)).toMatchObject({ status: 'complete', calls: 24 * 9 });
    expect(world.provider.requests).toHaveLength(24 * 9);
  });

  test('refuses an unpriced model under a budget, but not a free one', async () => {
    await expect(world.run({ tutors: ['unpriced'], budget_usd: 1 })).rejects.toThrow(/no known price.*price: \{ input/);
    const free = {
      tutors: ['own', 'human'],
      student: 'builtin/transcript',
      judge: 'builtin/rules',
      sample: 2,
      budget_usd: 0,
    };
    expect(await world.run(free)).toMatchObject({ status: 'complete', cost_usd: 0 });
  });

  test("holds a project's runs together to its monthly cap, and deleting one does not lower the bill", async () => {
    const { client } = await world.tg.makeKey('capped', 'admin');
    await client.setProject({ name: 'capped', body: { monthly_cap_usd: 0.06 } });
    const runs = await Promise.all([1, 2].map(() => world.tg.run(world.request({ dataset: 'sample' }), client)));
    for (const run of runs)
      expect(run).toMatchObject({ status: 'paused', reason: expect.stringContaining('monthly cap') });
    await client.deleteRun({ id: runs[0].id });
    const usage = await client.getUsage({ name: 'capped' });
    expect(usage.cost_usd).toBeCloseTo(billed(), 9);
    expect(usage.cost_usd).toBeLessThanOrEqual(0.06);
    expect(usage.spending.map(({ model }) => model)).toContain('adaptive');
  });

  test('pauses on a spent quota and says why, with no trial failed', async () => {
    const body = {
      error: { code: 'insufficient_quota', type: 'insufficient_quota', message: 'You exceeded your current quota.' },
    };
    world.script(({ model }) =>
      model === 'judge' && world.provider.requests.length > 60 ? { status: 429, body } : undefined,
    );
    expect(await world.run()).toMatchObject({ status: 'paused', failed: 0, reason: expect.stringContaining('quota') });
  });

  test.each(['judge', 'second-judge'])(
    'sends the calls of %s in batches at half price, and again those that expired',
    async (judge) => {
      world.provider.options.holdBatches = true;
      const { id } = await world.tg.client.createRun({
        body: world.request({ judge, sample: 6, scorer: 'blind', batch: true, budget_usd: 1 }),
      });
      const first = await until(() => world.provider.batches[0]);
      world.provider.options.holdBatches = false;
      await first.end(1);
      const run = await world.tg.ended(id);
      expect(run).toMatchObject({
        status: 'complete',
        calls: 6 * 6,
        cells: [{ metrics: { adaptivity: { value: 1 } } }],
      });
      expect(world.provider.requests.filter(({ schema, batch }) => schema && !batch)).toEqual([]);
      expect(world.provider.batches.flatMap(({ requests }) => requests)).toHaveLength(6 + first.requests.length - 1);
      expect(run.cost_usd).toBeCloseTo(billed(), 9);
    },
  );

  test('calls back the batch of a run that is deleted, and frees the money that it held', async () => {
    const { client } = await world.tg.makeKey('batching', 'admin');
    await client.setProject({ name: 'batching', body: { monthly_cap_usd: 0.01 } });
    world.provider.options.holdBatches = true;
    const parts = { dataset: 'sample', tutors: ['human'], sample: 2, scorer: 'blind' };
    const { id } = await client.createRun({ body: world.request({ ...parts, batch: true }) });
    const batch = await until(() => world.provider.batches[0]);
    await client.deleteRun({ id });
    expect(batch.state).toBe('cancelled');
    expect(await world.tg.run(world.request({ ...parts, sample: 1 }), client)).toMatchObject({ status: 'complete' });
  });

  test('goes on without batches when asked to, and lets go of a cancelled run’s unsent calls', async () => {
    world.provider.options.holdBatches = true;
    const { id } = await world.tg.client.createRun({
      body: world.request({ sample: 2, scorer: 'blind', batch: true, budget_usd: 1 }),
    });
    await until(() => world.provider.batches[0]);
    await world.tg.client.cancelRun({ id });
    await world.tg.client.resumeRun({ id, body: { batch: false } });
    expect(await world.tg.ended(id)).toMatchObject({ status: 'complete', calls: 2 * 6 });
    expect(world.provider.batches).toHaveLength(1);
  });

  test('takes a prompt with other line ends for the same prompt', async () => {
    const run = (prompt) => world.run({ sample: 2, fresh: false, modes: [{ name: 'mine', prompt }] });
    expect((await run('Be brief.\r\nBe kind.\r\n')).id).toBe((await run('Be brief.\nBe kind.')).id);
  });
}
