import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import { actors, freePort, startProvider, Tutorgauge, Workplace } from '@tutorgauge/testing';

const released = new URL('../../cli/released/', import.meta.url);
const archives = readdirSync(released).filter((name) => name.endsWith('.tar.br'));

test.each(archives)('%s opens whole, and its unfinished runs finish without paying twice', async (archive) => {
  const provider = await startProvider({ reply: actors });
  const tg = new Tutorgauge(await Workplace.create(provider.env), await freePort());
  try {
    execFileSync('tar', ['-x'], {
      cwd: tg.place.dir,
      input: brotliDecompressSync(readFileSync(new URL(archive, released))),
    });
    const stored = JSON.parse(readFileSync(join(tg.place.dir, 'runs.json'), 'utf8')).map(({ command, run }) => ({
      command,
      ...run,
    }));
    expect(stored.map(({ benchmark, status }) => `${benchmark} ${status}`)).toEqual([
      'moments complete',
      'moments paused',
      'longterm complete',
      'longterm paused',
    ]);
    await tg.serve();

    for (const { id, status, cells, calls, cost_usd, origin } of stored) {
      const counts = cells.map(({ tutor, scored, totals }) => ({ tutor, scored, totals }));
      expect(await tg.client.getRun({ id })).toMatchObject({ status, calls, cost_usd, origin, cells: counts });
      expect((await tg.client.getTrial({ id, position: '1' })).calls.length).toBeGreaterThan(0);
      expect((await (await tg.client.exportRun({ id })).arrayBuffer()).byteLength).toBeGreaterThan(500);
      if (status === 'complete') continue;
      provider.requests.length = 0;
      await tg.client.resumeRun({ id, body: { budget_usd: 10 } });
      expect(await tg.ended(id)).toMatchObject({
        status: 'complete',
        scored: 8,
        calls: calls + provider.requests.length,
      });
    }
    expect(await tg.client.getRun({ id: stored[1].id })).toMatchObject({
      calls: 8 * 9,
      cells: [{ metrics: { adaptivity: { value: 1 } } }],
    });
    for (const { id, command } of stored.filter(({ benchmark }) => benchmark === 'moments'))
      expect(await tg.json(command)).toMatchObject({ id, start: 'reused' });

    // The first two of the eight moments are of one conversation.
    const erased = await tg.json('students erase set-0 --yes');
    expect(erased.datasets).toMatchObject([{ name: 'moments', items: 2, runs: 2, trials: 4 }]);
    const [{ id, cost_usd }] = stored;
    expect(await tg.client.getRun({ id })).toMatchObject({ status: 'complete', scored: 6, erased_items: 2, cost_usd });
    const report = await (await tg.client.getReport({ query: { runs: id } })).text();
    expect([/CONTEXT-[12] /.test(report), /CONTEXT-[3-8] /.test(report)]).toEqual([false, true]);
  } finally {
    await Promise.all([tg.stop(), provider.close()]);
  }
});
