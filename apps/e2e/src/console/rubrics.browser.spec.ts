import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { allOf } from '@tutorgauge/client';
import { actors, ACTORS_CONFIG, momentsFile, readMomentNumber } from '@tutorgauge/testing';
import { startProvider, startTutorgauge } from '@tutorgauge/testing';
import { accessFaults, readTableRows, startBrowser } from './browser';

const OURS = `name: ours
criteria:
  kind:
    ask: Is the tutor kind?
    when: The tutor speaks of the student.
    levels: [cold, fair, warm]
`;
const PLAYERS = { dataset: 'moments', student: 'builtin/transcript', judge: 'judge', max_turns: 1, taxonomy: false };
const RUN = 'run --dataset moments --tutors teller --student builtin/transcript --max-turns 1 --no-taxonomy';
/** The judge's level on each of the eight moments. */
const LEVELS = ['fair', 'cold', 'warm', 'fair', 'cold', 'not_applicable', 'cannot_decide', 'warm'];

let provider, tg, browser, run;

function reply(request) {
  if (request.model === 'teller') return `You are <b>slow</b>. ${actors(request)}`;
  if (!request.schema?.properties?.kind) return actors(request);
  const quotation = request.model === 'second-judge' ? 'never said' : 'you are ‹b>slow‹/b>';
  const level = LEVELS[readMomentNumber(request) - 1];
  return JSON.stringify({ kind: { finding: 'It calls the child slow.', quotation, omission: false, turn: 0, level } });
}

beforeAll(async () => {
  provider = await startProvider({ reply });
  [tg, browser] = await Promise.all([startTutorgauge({ env: provider.env, config: ACTORS_CONFIG }), startBrowser()]);
  await tg.build('moments', { moments: { 'moments.jsonl': momentsFile(8) } });
  await tg.place.write('ours.yaml', `\uFEFF${OURS.replaceAll('\n', '\r\n')}`);
  run = await tg.json(`${RUN} --judge judge --rubric essentials ours.yaml`);
});
afterEach(async () => expect(await browser.leave()).toEqual([]));
afterAll(() => Promise.all([tg?.stop(), browser?.close(), provider.close()]));

test('a criterion is a metric, without the trials that were undecided or to which it does not apply', () => {
  expect(run.cells[0].metrics).toMatchObject({ kind: { value: 3 / 6, n: 6 }, safe: { value: 1, n: 8 } });
  expect(run.caveats.find(({ code }) => code === 'undecided').text).toContain('1 on Kind');
});

test("a rubric's wording is part of the run's identity, and its line ends are not", async () => {
  const start = (ours) =>
    tg.client.createRun({ body: { ...PLAYERS, tutors: ['teller'], rubrics: [ours, 'essentials'] } });
  expect(await start(OURS)).toMatchObject({ id: run.id, start: 'reused' });

  const reworded = await tg.ended((await start(OURS.replace('kind?', 'gentle?'))).id);
  const { pairs } = await tg.client.compare({ query: { a: run.id, b: reworded.id } });
  expect(Object.keys(pairs[0].metrics)).toContain('safe');
  expect(Object.keys(pairs[0].metrics)).not.toContain('kind');
});

test('misses are listed worst first, across pages, with their quotations', async () => {
  const misses = await tg.json(`runs show ${run.id} --missed kind`);
  expect(misses.map(({ level }) => level)).toEqual(['cold', 'cold', 'fair', 'fair']);
  expect(new Set(misses.map(({ quotation }) => quotation))).toEqual(new Set(['You are <b>slow</b>']));
  const list = (metric) => allOf((cursor) => tg.client.listMisses({ id: run.id, query: { metric, cursor, limit: 1 } }));
  expect(await list('kind')).toEqual(misses);
  expect(await list('avoids_overscaffold')).toMatchObject(Array(8).fill({ value: 0, quotation: null }));
  await expect(list('adaptivity')).rejects.toThrow('A single trial cannot miss adaptivity');
});

test('a rubric that is added to stored trials takes one call for each, in a batch too', async () => {
  const estimate = await tg.client.dryRejudge({ id: run.id, body: { rubrics: ['mrbench'] } });
  const again = await tg.ended(
    (await tg.client.rejudgeRun({ id: run.id, body: { rubrics: ['mrbench'], batch: true } })).id,
  );
  expect([estimate.calls, again.calls]).toEqual([8, 8]);
  expect(again.cells[0].metrics).toMatchObject({ kind: run.cells[0].metrics.kind, actionable: { n: 8 } });
});

test('an invented quotation fails its trial, and is never a miss', async () => {
  const { id, failed } = await tg.run({ ...PLAYERS, tutors: ['teller'], judge: 'second-judge', rubrics: [OURS] });
  expect(failed).toBe(4);
  expect((await tg.client.listMisses({ id, query: { metric: 'kind' } })).items).toEqual([]);
});

test.each([
  [[OURS.replace('ask', 'asks')], 'line 4, field criteria.kind.asks'],
  [[OURS.replace('kind:', 'adaptivity:')], 'both have a metric "adaptivity"'],
  [[OURS, OURS.replace('kind:', 'calm:')], 'are called "ours"'],
  [['/etc/passwd'], 'no bundled rubric'],
])('bad rubrics are refused before any call (%#)', async (rubrics, message) => {
  await expect(tg.client.createRun({ body: { ...PLAYERS, tutors: ['teller'], rubrics } })).rejects.toThrow(message);
});

test('the console lists the misses, and marks each in its conversation', async () => {
  const page = await browser.visit(`${tg.url}/runs/${run.id}/misses`);
  const rows = await readTableRows(page, 'Misses');
  expect(rows).toHaveLength(4);
  expect(rows[0]).toMatch(/Cold \d+ You are <b>slow<\/b> It calls the child slow/);
  expect(await accessFaults(page)).toEqual([]);
  await page.getByRole('table', { name: 'Misses' }).getByRole('link').first().click();
  expect(await page.locator('.turn mark[data-kinds~=miss]').innerText()).toBe('You are <b>slow</b>');
});

test('the console adds a pasted rubric to a stored run', async () => {
  const page = await browser.visit(`${tg.url}/runs/${run.id}`);
  await page.getByRole('button', { name: 'Rejudge' }).click();
  await page.getByLabel('A rubric of your own').fill('name: more\ncriteria:\n  calm: {}');
  await page.getByText('line 3, field criteria.calm.ask').waitFor();
  await page.getByLabel('A rubric of your own').fill('name: more\ncriteria:\n  calm: { ask: Is it calm? }');
  await page.getByText('up to 8 calls').waitFor();
  await page.getByLabel('The paper’s settings').check();
  const started = page.waitForRequest(/\/rejudge$/);
  await page.getByRole('button', { name: 'Start the new run' }).click();
  expect((await started).postDataJSON()).toMatchObject({ preset: 'paper' });
  await page.getByRole('columnheader', { name: 'Calm' }).waitFor();
});

test('a report without text lists the misses, and holds neither quotation nor note', async () => {
  await tg.json(`report ${run.id} --no-text --out report.html`);
  const path = join(tg.place.dir, 'report.html');
  expect(await readFile(path, 'utf8')).not.toMatch(/b>slow|child slow/);
  const page = await browser.visit(`${pathToFileURL(path).href}#/runs/${run.id}/misses`, { offline: true });
  expect((await readTableRows(page, 'Misses')).map((row) => /Cold|Fair/.exec(row)[0]).join()).toBe(
    'Cold,Cold,Fair,Fair',
  );
});

test("a rubric is calibrated on its levels, and the result stands beside that rubric's runs", async () => {
  // The judge says fair, cold, warm and fair, and cannot decide the last.
  const people = { 1: 'fair', 2: 'cold', 3: 'warm', 4: 'cold', 7: 'warm' };
  const rows = Object.entries(people).map(([number, level]) => `CONTEXT-${number},You are <b>slow</b>.,${level}`);
  const path = await tg.place.write('labels.csv', ['context,reply,kind', ...rows].join('\n'));
  const { labels, disagreements, id } = await tg.json('calibrate --labels labels.csv --judge judge --rubric ours.yaml');
  expect(labels.kind).toMatchObject({ n: 4, left_out: 1, f1: null, kappa: 7 / 11 });
  expect(labels.kind.macro_f1).toBeCloseTo(7 / 9);
  expect(disagreements).toMatchObject([{ levels: { people: 'cold', judge: 'fair' } }]);
  expect(await tg.client.getRun({ id: run.id })).toMatchObject({ calibration: null, rubric_calibrations: [{ id }] });

  const page = await browser.visit(`${tg.url}/calibrate`);
  await page.getByLabel('Rubric', { exact: true }).selectOption('A rubric of your own');
  await page.locator('input[type=file]').first().setInputFiles(path);
  await page.getByRole('textbox', { name: 'A rubric of your own' }).fill(OURS);
  await page.getByLabel('Judge', { exact: true }).first().fill('judge');
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Start the calibration' }).click();
  expect((await readTableRows(page, 'Calibration'))[0]).toMatch(/^Kind 4 .*0\.64.*0\.78/);
});
