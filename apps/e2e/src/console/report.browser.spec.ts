import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from 'playwright-core';
import { accessFaults, readTableRows, startBrowser, TABLET, type BrowserSession } from './browser';
import { MARKUP, PLAYERS, QUESTION, startSchool, type School } from './school';

let school: School;
let browser: BrowserSession;
beforeAll(async () => {
  [school, browser] = await Promise.all([startSchool(), startBrowser()]);
  await school.tutorgauge.run({
    dataset: 'lessons',
    tutors: ['openai/unshared', 'builtin/always-push'],
    max_turns: 1,
    ...PLAYERS,
  });
});
afterEach(async () => expect(await browser.leave()).toEqual([]));
afterAll(() => Promise.all([school?.stop(), browser?.close()]));

async function opened(path: string): Promise<{ page: Page; html: string }> {
  const page = await browser.visit(pathToFileURL(path).href, { offline: true, viewport: TABLET });
  return { page, html: await readFile(path, 'utf8') };
}

async function report(args: string): Promise<{ page: Page; html: string }> {
  await school.tutorgauge.json(`report ${args} --out report.html`);
  return opened(join(school.tutorgauge.place.dir, 'report.html'));
}

it('opens from disk with no network, and shows the console’s scores, origin, caveats and trials', async () => {
  const live = await browser.visit(`${school.tutorgauge.url}/runs/${school.moments.id}`);
  await live.getByText('from another run').waitFor();
  const saving = live.waitForEvent('download');
  await live.getByRole('button', { name: 'Report', exact: true }).click();
  const path = join(school.tutorgauge.place.dir, 'saved.html');
  await (await saving).saveAs(path);

  const { page, html } = await opened(path);
  await page.getByText('from another run').waitFor();
  expect(await readTableRows(page, 'Scores')).toEqual(await readTableRows(live, 'Scores'));
  for (const text of [school.moments.dataset.content_hash, school.moments.caveats[0]!.text])
    expect(await page.getByText(text).isVisible()).toBe(true);
  expect(await accessFaults(page)).toEqual([]);
  for (const secret of [school.provider.env['OPENAI_API_KEY']!, 'openai/unshared'])
    expect(html.includes(secret)).toBe(false);

  await page.getByRole('link', { name: 'Trials' }).click();
  await page.getByLabel('Outcome').selectOption('Over-scaffolded');
  expect((await readTableRows(page, 'Trials')).map((row) => row.split(' ')[0])).toEqual(['1', '6', '11', '21', '26']);
  await page.getByLabel('Outcome').selectOption('Did not over-scaffold');
  await page.getByRole('link', { name: /^2 / }).click();
  await page.getByRole('button', { name: 'Next', disabled: false }).waitFor();
  await page.keyboard.press('j');
  await page.getByRole('heading', { name: 'Trial 3' }).waitFor();
  await page.getByRole('button', { name: 'Use the light theme' }).click();
  await page.locator('.katex').waitFor();
  expect(await page.locator('.said').nth(2).innerText()).toBe(`${QUESTION} ${MARKUP}`);
  expect(await page.locator('main').locator('img, b, script').count()).toBe(0);
});

it('prints several runs as one light document, with the breakdown of every cell', async () => {
  const { page, html } = await report(`${school.moments.id} ${school.cases.id}`);
  const actions = page.getByRole('table', { name: 'Actions' });
  await actions.waitFor();
  await page.emulateMedia({ media: 'print', colorScheme: 'dark' });
  expect(await page.getByRole('heading', { level: 1 }).count()).toBe(2);
  expect(await actions.count()).toBe(5);
  expect(await page.getByRole('combobox').or(page.getByRole('navigation')).count()).toBe(0);
  expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe('rgb(255, 255, 255)');
  expect(TEXTS.filter((text) => !html.includes(text))).toEqual([]);
});

/** From a context, a real continuation, a hint, a persona, a reply, a failure, a case's reply and its history. */
const TEXTS = ['CONTEXT-', 'REFERENCE-', 'HINT-', 'PERSONA-', QUESTION, 'CUT-OFF', '1999-01-02', '"question_id"'];

it('can leave out all conversation text, and still lists the outcomes', async () => {
  const { page, html } = await report(`${school.moments.id} ${school.cases.id} --no-text`);
  expect(TEXTS.filter((text) => html.includes(text))).toEqual([]);
  await page.getByRole('link', { name: 'Run 1' }).click();
  await page.getByRole('heading', { name: 'Teaching dimensions' }).waitFor({ state: 'detached' });
  await page.getByRole('link', { name: 'Trials' }).click();
  expect(await readTableRows(page, 'Trials')).toHaveLength(30);
  await page.getByRole('link', { name: /^7 / }).click();
  await page.getByText('This report holds no conversation text').waitFor();
});
