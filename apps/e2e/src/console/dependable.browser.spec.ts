import type { Run, RunRequest } from '@tutorgauge/domain';
import {
  momentsFile,
  startProvider,
  startTutorgauge,
  until,
  type ProviderRequest,
  type Reply,
  type StandInProvider,
  type Tutorgauge,
} from '@tutorgauge/testing';
import type { Page } from 'playwright-core';
import { readTableRows, startBrowser, type BrowserSession } from './browser';
import { PLAYERS, QUESTION, TELLING } from './school';

/** A call that reports this usage costs one dollar. */
const DOLLAR = { input_uncached: 1000, output: 0 };
const MODELS = 'any held held-judge dear mute down teller asker picky broken fickle judge same'.split(' ');
const config = {
  models: Object.fromEntries(MODELS.map((id) => [id, { model: `openai/${id}`, price: { input: 1000, output: 0 } }])),
};

let held: Promise<void> = Promise.resolve();
function hold(): () => void {
  let release = (): void => undefined;
  held = new Promise((resolve) => (release = resolve));
  return release;
}

const asked = new Set<string>();
async function reply({ model, text, schema }: ProviderRequest): Promise<Reply | string | undefined> {
  if (model.startsWith('held')) await held;
  if (schema?.properties?.['statements']) return JSON.stringify({ statements: ['The tutor asks why.'] });
  if (schema) return undefined;
  if (model === 'down') return { status: 500 };
  if (model === 'broken' || (model === 'picky' && /CONTEXT-[1-4] /.test(text))) return { stop: 'truncated' };
  if (model === 'teller') return TELLING;
  // The first try of each item tells, and the second asks why.
  if (model === 'fickle') return asked.size < asked.add(text).size ? TELLING : QUESTION;
  return { text: QUESTION, usage: model === 'mute' && /CONTEXT-[12] /.test(text) ? null : DOLLAR };
}

let provider: StandInProvider;
let tutorgauge: Tutorgauge;
let browser: BrowserSession;
beforeAll(async () => {
  provider = await startProvider({ reply });
  [tutorgauge, browser] = await Promise.all([startTutorgauge({ env: provider.env, config }), startBrowser()]);
  await tutorgauge.build('lessons', { moments: { 'moments.jsonl': momentsFile(24) } });
});
afterEach(async () => expect(await browser.leave()).toEqual([]));
afterAll(() => Promise.all([tutorgauge?.stop(), browser?.close(), provider?.close()]));

const request = (tutors: string[], more: Partial<RunRequest> = {}): RunRequest => ({
  ...{ dataset: 'lessons', tutors, max_turns: 1, ...PLAYERS },
  ...more,
});
const open = (path: string): Promise<Page> => browser.visit(tutorgauge.url + path);
const press = (page: Page, name: string): Promise<void> => page.getByRole('button', { name, exact: true }).click();
const shows = (page: Page, text: string | RegExp): Promise<void> => page.getByText(text).first().waitFor();

async function fillIn(page: Page, fields: Record<string, string>): Promise<void> {
  for (const [name, value] of Object.entries(fields)) {
    await page.getByRole('textbox', { name, exact: true }).fill(value);
    await page.keyboard.press('Enter');
    await page.keyboard.press('Escape');
  }
}

async function startedRun(page: Page): Promise<Run> {
  await page.waitForURL(/\/runs\/[0-9a-f]{14}$/);
  return tutorgauge.ended(page.url().slice(-14));
}

describe('a new run', () => {
  it('is on the dataset that was opened, though the list that the console holds is older, and on no other', async () => {
    const page = await open('/datasets');
    await page.getByRole('link', { name: 'Open the bundled sample-longterm' }).click();
    await page.getByRole('link', { name: 'New run' }).click();
    await fillIn(page, { Tutors: 'any', 'Sample of items': '1', Judge: PLAYERS.judge });
    await page.getByRole('button', { name: 'Start the run' }).dblclick();
    const run = await startedRun(page);
    expect(run.dataset.name).toBe('sample-longterm');
    expect((await tutorgauge.client.listRuns({ query: { dataset: 'sample-longterm' } })).items).toHaveLength(1);

    await page.goto('/runs/new?dataset=sample');
    await page.getByRole('textbox', { name: 'Student' }).waitFor();
    expect(await page.getByLabel('Dataset').inputValue()).toBe('sample@1');
    await page.goto('/runs/new?dataset=gone@2');
    await page.getByRole('alert').getByText('There is no dataset "gone@2"').waitFor();
    expect(await page.getByRole('button', { name: 'Start the run' }).count()).toBe(0);
  });

  it('reads numbers as they were meant, and says what becomes of an earlier run and its budget', async () => {
    const page = await open('/runs/new?dataset=lessons');
    await page.getByText('More options').click();
    await fillIn(page, { Tutors: 'dear', Student: PLAYERS.student, Judge: PLAYERS.judge, 'Turns of a replay': '1' });
    await fillIn(page, { 'Sample of items': '2.5' });
    await shows(page, 'Sample of items: Type a whole number.');
    expect(await page.getByRole('button', { name: 'Start the run' }).isDisabled()).toBe(true);
    await fillIn(page, { 'Sample of items': '4', 'Budget in USD': '0.01' });
    await shows(page, /The budget of \$0\.01 is below the estimate/);
    await press(page, 'Start the run');
    const paused = await startedRun(page);
    expect(paused).toMatchObject({ status: 'paused', sample: 4, budget_usd: 0.01 });

    await page.goBack();
    await fillIn(page, { 'Budget in USD': '' });
    await shows(page, 'is paused, and will be continued');
    await page.getByLabel('Lift its budget of $0.01').check();
    await press(page, 'Continue the run');
    expect(await startedRun(page)).toMatchObject({ id: paused.id, status: 'complete', budget_usd: null });
    await shows(page, 'had begun before, and was continued');

    await page.goBack();
    await fillIn(page, { 'Sample of items': '2', 'Budget in USD': '1,000' });
    await press(page, 'Start the run');
    expect(await startedRun(page)).toMatchObject({ sample: 2, budget_usd: 1000 });
  });

  it('plays several named prompts, keeps them over a reload, and shows their text afterwards', async () => {
    const page = await open('/runs/new?dataset=lessons');
    await fillIn(page, { Tutors: 'any', Student: PLAYERS.student, Judge: PLAYERS.judge });
    await fillIn(page, { 'Sample of items': '2' });
    for (const [index, name] of ['brief', 'warm'].entries()) {
      await press(page, 'Add a prompt of your own');
      await page.getByLabel(`Name of prompt ${index + 1}`).fill(name);
      await page.getByLabel(`Text of prompt ${index + 1}`).fill(`Be ${name}.`);
    }
    await page.reload();
    await press(page, 'Start the run');
    expect((await startedRun(page)).cells.map(({ mode }) => mode)).toEqual(['plain', 'brief', 'warm']);
    await page.getByText('The text of the prompts').click();
    await shows(page, 'Be warm.');
  });
});

describe('a page that is left open', () => {
  it('shows the cost of the calls that end after a cancel, and then a colleague’s resume', async () => {
    const release = hold();
    const before = provider.requests.length;
    const { id } = await tutorgauge.client.createRun({ body: request(['held'], { sample: 2, concurrency: 1 }) });
    const page = await open(`/runs/${id}`);
    await until(() => provider.requests.length > before, 'the first call');
    await press(page, 'Cancel');
    await press(page, 'Cancel the run');
    await shows(page, 'Cancelled');
    release();
    await page.locator('.standing').getByText('$1.00').waitFor();
    await tutorgauge.client.resumeRun({ id, body: {} });
    await page.locator('.standing').getByText('Complete').waitFor();
  });

  it('shows the verdict of a trial that was with the judge when its run ended', async () => {
    const release = hold();
    const body = request(['any'], { sample: 1, judge: 'held-judge', taxonomy: false });
    const page = await open(`/runs/${(await tutorgauge.client.createRun({ body })).id}/trials/1`);
    await shows(page, 'With the judge');
    release();
    await shows(page, 'Pushed for rigor');
  });
});

describe('a run’s health', () => {
  it('is not "Running" while a provider answers only 500', async () => {
    const { id } = await tutorgauge.client.createRun({ body: request(['down'], { sample: 4 }) });
    await until(async () => (await tutorgauge.client.getRun({ id })).trouble !== null, 'three failed attempts');
    const page = await open(`/runs/${id}`);
    await shows(page, 'Calls are failing');
    await shows(page, 'The latest calls to down have all failed with HTTP 500');
    expect(await tutorgauge.client.cancelRun({ id })).toMatchObject({ trouble: null });
  });

  it('shows no scores while they lag behind the count of scored trials', async () => {
    const release = hold();
    const { id } = await tutorgauge.client.createRun({ body: request(['held'], { sample: 3 }) });
    const run = await tutorgauge.client.getRun({ id });
    const page = await open('/runs');
    const ahead = { ...run, scored: 1, cells: [{ ...run.cells[0], scored: 1 }] };
    await page.route(`**/v1/runs/${id}`, (route) => route.fulfill({ json: ahead }));
    await page.goto(`/runs/${id}`);
    await shows(page, 'No scores yet');
    release();
  });

  it('has a known least cost when two calls report no usage', async () => {
    const run = await tutorgauge.run(request(['mute']));
    expect(run).toMatchObject({ cost_usd: null, known_cost_usd: 22, unpriced_calls: 2 });
    const page = await open(`/runs/${run.id}`);
    await page.locator('.standing').getByText('at least $22.00').waitFor();
    await shows(page, '2 calls had no known price');
  });
});

describe('deciding', () => {
  let run: Run;
  beforeAll(async () => {
    run = await tutorgauge.run(request(['teller', 'asker', 'picky', 'broken', 'builtin/always-scaffold']));
  });

  it('gives no finding when a side failed often or always', async () => {
    const page = await open(`/compare?a=${run.id}:1&b=${run.id}:2`);
    await shows(page, 'B is better');
    await page.getByLabel('B, the candidate').selectOption(`${run.id}:3`);
    await shows(page, "4 of B's 24 trials failed");
    expect(await page.getByText('B is better').count()).toBe(0);
    await page.goto(`/compare?a=${run.id}:1&b=${run.id}:4`);
    await shows(page, 'there is nothing to compare');
    expect(await page.getByText(/flipped|the same on/).count()).toBe(0);
  });

  it('offers only comparable cells, and shows of an item’s repeats two that differ, by direction and metric', async () => {
    const repeated = await tutorgauge.run(request(['fickle'], { trials: 2, concurrency: 1 }));
    const otherJudge = await tutorgauge.run(request(['asker'], { sample: 2, judge: 'judge' }));
    const page = await open(`/compare?a=${run.id}:1`);
    const candidate = page.getByLabel('B, the candidate');
    await candidate.selectOption(`${repeated.id}:1`);
    for (const unlike of [`${otherJudge.id}:1`, `${run.id}:1`, `${run.id}:4`])
      expect(await candidate.locator(`option[value="${unlike}"]`).count()).toBe(0);

    await page.getByLabel('Metric').selectOption('Appropriate Rigor');
    await shows(page, '12 flipped items');
    await page.getByText('CONTEXT-2 What is 2 + 8?', { exact: true }).waitFor();
    const sides = page.locator('.side-by-side .said');
    await sides.nth(1).waitFor();
    expect(await sides.allInnerTexts()).toEqual([TELLING, QUESTION]);
    await page.getByLabel('Direction').selectOption('B did worse');
    await shows(page, 'No flipped item fits these filters');
  });

  it('ranks no control, and says why a row has no rank', async () => {
    const page = await open('/leaderboard?dataset=lessons');
    const board = page.getByRole('table').filter({ hasText: 'always-scaffold' });
    await board.waitFor();
    const rows = (await board.locator('tbody th').allInnerTexts()).map((text) => text.replace(/\s+/g, ' '));
    expect(rows[0]).toMatch(/^1 (?!builtin)/);
    expect(rows.at(-1)).toMatch(/^– builtin\/always-scaffold .*Not ranked: a control/);
    expect(rows).toContainEqual(expect.stringMatching(/^– picky .*Not ranked: 4 of 24 trials failed/));
  });

  it('finds no difference between a fixed reply and itself, however uneven the labels', async () => {
    const lines = momentsFile(12).split('\n');
    const uneven = lines.filter((_, index) => index % 2 === 0 || index === 1).join('\n');
    await tutorgauge.build('uneven', { moments: { 'moments.jsonl': uneven } });
    const { id } = await tutorgauge.run(request(['asker'], { dataset: 'uneven', judge: 'same' }));
    const page = await open(`/runs/${id}`);
    await shows(page, 'differ between the two needs by 0.00 nats');
    await page.goto(`/runs/${id}/trials/1`);
    await shows(page, 'The paper scorer quotes nothing');
  });
});

describe('lists', () => {
  it('show an item’s first words, and keep their filter, page and scroll when a trial is left', async () => {
    const { id } = await tutorgauge.run(
      request(['builtin/always-push', 'builtin/always-tell', 'human'], { trials: 2 }),
    );
    const page = await browser.visit(`${tutorgauge.url}/runs/${id}/trials?label=rigor`);
    expect((await readTableRows(page, 'Trials'))[0]).toMatch(/^\d+ CONTEXT-2 What is 2 \+ 8\? \/ 10 /);
    await press(page, 'Next page');
    await page.getByRole('button', { name: 'Previous page', disabled: false }).waitFor();
    const [address, last] = [page.url(), page.getByRole('link', { name: 'CONTEXT-24' }).first()];
    await last.scrollIntoViewIfNeeded();
    const scrolled = await page.evaluate(() => scrollY);
    expect(scrolled).toBeGreaterThan(0);
    await last.click();
    await page.getByRole('button', { name: 'Next', disabled: false }).click();
    await page.getByRole('link', { name: 'Filtered trials' }).click();
    await page.waitForURL(address);
    await page.waitForFunction((y) => scrollY === y, scrolled);
  });
});
