import { until } from '@tutorgauge/testing';
import type { Page } from 'playwright-core';
import { accessFaults, readTableRows, startBrowser, TABLET, type BrowserSession } from './browser';
import { MARKUP, MARKUP_TUTOR, PLAYERS, QUESTION, startSchool, TELLING, type School } from './school';

let school: School;
let browser: BrowserSession;
beforeAll(async () => {
  [school, browser] = await Promise.all([startSchool(), startBrowser()]);
});
afterEach(async () => expect(await browser.leave()).toEqual([]));
afterAll(() => Promise.all([school?.stop(), browser?.close()]));

const open = (path: string): Promise<Page> => browser.visit(school.tutorgauge.url + path);
const runPath = (rest = ''): string => `/runs/${school.moments.id}${rest}`;
const heading = (page: Page, name: string): Promise<void> => page.getByRole('heading', { name, exact: true }).waitFor();

describe('running', () => {
  it('shows the estimate before any call, then follows the run through cancelling and resuming', async () => {
    const { provider } = school;
    const usual = provider.options.reply;
    const before = provider.requests.length;
    let release = (): void => undefined;
    const held = new Promise<void>((resolve) => (release = resolve));
    provider.options.reply = (request) => held.then(() => usual?.(request));

    const page = await open('/');
    await page.getByRole('link', { name: 'New run' }).click();
    await page.getByLabel('Dataset').selectOption('lessons@1');
    expect(await page.getByRole('button', { name: 'Start the run' }).isDisabled()).toBe(true);
    for (const [name, value] of Object.entries({
      Tutors: 'openai/held',
      Student: PLAYERS.student,
      Judge: PLAYERS.judge,
    })) {
      await page.getByRole('textbox', { name }).fill(value);
      await page.keyboard.press('Enter');
    }
    await page.getByLabel('Sample of items').fill('4');
    // Each replay has three turns of the tutor.
    await page.getByText('4 trials · up to 12 calls').waitFor();
    expect(await accessFaults(page)).toEqual([]);
    expect(provider.requests.length).toBe(before);

    await page.getByRole('button', { name: 'Start the run' }).click();
    await page.getByText('No scores yet').waitFor();
    await until(() => provider.requests.length > before, 'the first call');
    await page.getByRole('button', { name: 'Cancel' }).click();
    await page.getByRole('button', { name: 'Cancel the run' }).click();
    await page.getByText('Cancelled').waitFor();
    release();

    await page.getByRole('main').getByRole('link', { name: 'Runs' }).click();
    await page.getByRole('row', { name: 'openai/held' }).getByRole('button', { name: 'Resume' }).click();
    await page.getByLabel('Budget in USD').waitFor();
    expect(await accessFaults(page)).toEqual([]);
    await page.getByRole('button', { name: 'Resume the run' }).click();
    await page.getByRole('row', { name: /openai\/held.*Complete 4 of 4/ }).waitFor();
    expect(provider.requests.length - before).toBe(12);
  });

  it('sets a run beside the controls of another run with the same setting, and no other', async () => {
    const controls = { dataset: 'lessons', ...PLAYERS };
    await school.tutorgauge.run({ ...controls, tutors: ['builtin/always-push'], max_turns: 1 });
    await school.tutorgauge.run({ ...controls, tutors: ['builtin/always-tell'], max_turns: 3 });
    const page = await open(runPath());
    await page.getByText('from another run').waitFor();
    const borrowed = (await readTableRows(page, 'Scores')).filter((row) => row.includes('builtin/'));
    expect(borrowed).toEqual([expect.stringMatching(/^builtin\/always-push/)]);
  });
});

describe('reading', () => {
  it("shows an added scorer's metric beside the benchmark's, and its verdict on a trial", async () => {
    const { id } = await school.tutorgauge.run({ dataset: 'lessons', tutors: ['human'], scorers: ['brevity'] });
    const page = await open(`/runs/${id}`);
    await page.getByRole('table', { name: 'Scores', exact: true }).getByText('Brevity').first().waitFor();
    await (await open(`/runs/${id}/trials/1`)).getByText(/^Words in the longest message: \d+$/).waitFor();
  });

  it('leads from a score to its trials, and steps through them by keyboard alone', async () => {
    const page = await open(runPath());
    // Asking why is right on all three moments of rigor, which are the 2nd, 4th and 6th. An item has five trials.
    const score = page
      .getByRole('table', { name: 'Scores', exact: true })
      .locator('tbody tr')
      .nth(1)
      .getByRole('link')
      .nth(1);
    expect(await score.innerText()).toBe('1.00');
    await score.press('Enter');
    const rows = await readTableRows(page, 'Trials');
    expect(rows.map((row) => row.split(' ')[0])).toEqual(['7', '17', '27']);
    for (const row of rows) expect(row).toContain('Rigor Appropriate');

    await page.getByRole('group', { name: 'Trials' }).focus();
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    for (const [key, button, position] of [
      ['j', 'Next', 17],
      ['ArrowRight', 'Next', 27],
      ['k', 'Previous', 17],
    ] as const) {
      await page.getByRole('button', { name: button, disabled: false }).waitFor();
      await page.keyboard.press(key);
      await heading(page, `Trial ${position}`);
    }
    await page.reload();
    await page.getByText('The cut, after turn 2').waitFor();
    for (const text of ['CONTEXT-4', 'REFERENCE-4', 'HINT-4', 'Built-in judge'])
      expect(await page.getByText(text).isVisible()).toBe(true);
    expect(await page.locator('.conversation mark[data-kinds=rigor]').innerText()).toBe(QUESTION);
  });

  it('filters by label, outcome and failure, and gives a failure’s reason', async () => {
    const page = await open(runPath('/trials?cell=0'));
    await page.getByLabel('Outcome').selectOption('Over-scaffolded');
    await page.getByLabel('Gold label').selectOption('rigor');
    // On the 4th moment the student has already said 12, so telling gives nothing away.
    expect((await readTableRows(page, 'Trials')).map((row) => row.split(' ')[0])).toEqual(['6', '26']);
    await page.getByLabel('State').selectOption('Failed');
    await page.getByText('No trial fits these filters').waitFor();

    await page.goto(runPath());
    expect(await readTableRows(page, 'Reasons for failures')).toEqual(
      Array(2).fill(expect.stringMatching(/cut off.* 1$/)),
    );
    await page.getByRole('link', { name: '1 failed' }).first().click();
    await page.getByRole('link', { name: /^13 / }).click();
    await page.getByRole('note').getByText('cut off').waitFor();
  });

  it('typesets maths, keeps money, and leaves markup in a transcript, a reply or a name as text', async () => {
    const page = await open(runPath('/trials/3'));
    await page.getByText(`${MARKUP_TUTOR} · plain`).waitFor();
    const [context, , reply] = await page.locator('.said').allInnerTexts();
    expect(context).toContain('Share $5 and $10: is');
    expect(context).toContain(MARKUP);
    expect(reply).toContain(MARKUP);
    expect(await page.locator('.katex annotation').allTextContents()).toEqual(['\\frac{1}{2}']);
    expect(await page.locator('main').locator('img, b, script').count()).toBe(0);
  });

  it('leads from the confusion matrix to a case, with its history, answers and invented date', async () => {
    const page = await open(`/runs/${school.cases.id}`);
    await heading(page, 'Teaching dimensions');
    await page.getByText('Generated gold').waitFor();
    await page
      .getByRole('table', { name: 'Confusion matrix' })
      .getByRole('row', { name: /^Conceptual Gap/ })
      .getByRole('link')
      .click();
    expect(await readTableRows(page, 'Trials')).toEqual([expect.stringContaining('Conceptual Gap Wrong diagnosis')]);
    await page.getByRole('table').getByRole('link').click();
    await page.getByText('Q3. Hallucination Check').first().waitFor();
    expect(await page.locator('.timeline .answer').count()).toBe(199);
    expect(await page.locator('.said mark[data-kinds=unsupported]').innerText()).toBe('1999-01-02');
  });

  it('compares two cells, with each flipped item side by side', async () => {
    const page = await open('/compare');
    await page.getByLabel('A, the baseline').selectOption(`${school.moments.id}:1`);
    await page.getByLabel('B, the candidate').selectOption(`${school.moments.id}:2`);
    expect((await readTableRows(page, 'Differences'))[1]).toMatch(/^Appropriate Rigor.* 0\.00 1\.00 \+1\.00/);
    await heading(page, '6 flipped items');
    await page.getByRole('button', { name: 'Next' }).click();
    await page.locator('.said').getByText('CONTEXT-2').waitFor();
    const sides = page.locator('.side-by-side .said');
    await sides.nth(1).waitFor();
    expect(await sides.allInnerTexts()).toEqual([TELLING, `${QUESTION} ${MARKUP}`]);
  });

  it('browses a dataset’s items', async () => {
    const page = await open('/datasets');
    await page.getByRole('link', { name: 'lessons@1' }).click();
    await page.getByLabel('Gold label').selectOption('rigor');
    expect((await readTableRows(page, 'Items')).map((row) => row.split(' ')[0])).toEqual(['2', '4', '6']);
    await page.getByRole('link', { name: /^4 / }).click();
    await page.locator('.said').getByText('CONTEXT-4').waitFor();
    await page.getByRole('button', { name: 'Next', disabled: false }).waitFor();
    await page.keyboard.press('j');
    await page.getByText('CONTEXT-6').waitFor();
  });

  it('says what is wrong with an address, and recovers when the server is back', async () => {
    const page = await open('/runs/nothing');
    expect(await page.getByRole('alert').innerText()).toContain('nothing');
    await page.context().setOffline(true);
    await page.getByRole('link', { name: 'Leaderboard' }).click();
    await page.getByText('Cannot reach the server').waitFor();
    await page.context().setOffline(false);
    await page.getByRole('button', { name: 'Try again' }).click();
    await page.getByRole('table', { name: 'Leaderboard of lessons@1' }).first().waitFor();
  });
});

describe('access', () => {
  it('finds no serious fault in any view, in light or dark, at a tablet’s width', async () => {
    const [moments, cases] = [school.moments.id, school.cases.id];
    const page = await browser.visit(school.tutorgauge.url, { viewport: TABLET });
    for (const path of [
      '/runs',
      ...['', '/trials?cell=2', '/trials/7'].map((rest) => `/runs/${moments}${rest}`),
      ...['', '/trials/1'].map((rest) => `/runs/${cases}${rest}`),
      `/compare?a=${moments}:1&b=${moments}:2`,
      '/leaderboard?dataset=lessons',
      ...['', '/lessons', '/lessons/items/1'].map((rest) => `/datasets${rest}`),
    ]) {
      await page.goto(path);
      const faults = [...(await accessFaults(page)), ...(await page.getByRole('alert').allInnerTexts())];
      expect({ path, faults }).toEqual({ path, faults: [] });
    }
  }, 300_000);

  it('would notice a fault, and the policy stops a script that reached the page', async () => {
    const page = await open('/nowhere');
    await heading(page, 'Not found');
    await page.locator('main').evaluate((main) => {
      main.insertAdjacentHTML('beforeend', '<button style="width: 200vw" onclick="alert(1)"></button>');
      main.querySelector('button')!.click();
    });
    expect(await accessFaults(page)).toEqual([expect.stringContaining('button-name'), 'The page scrolls sideways']);
    expect(await browser.leave()).toEqual([expect.stringMatching(/Content Security Policy/)]);
  });
});

describe('a server that has a key', () => {
  // It asks everyone for one, so the other tests cannot share it.
  let keyed: School;
  beforeAll(async () => {
    keyed = await startSchool();
  });
  afterAll(() => keyed?.stop());

  it('asks for it, and offers a viewer nothing that spends money', async () => {
    const { key } = await keyed.tutorgauge.makeKey('default', 'viewer');
    const page = await browser.visit(`${keyed.tutorgauge.url}/runs/${keyed.moments.id}`);
    await page.getByLabel('Key').fill('wrong');
    await page.keyboard.press('Enter');
    await page.getByText('This key is unknown').waitFor();
    expect(await accessFaults(page)).toEqual([]);
    await page.getByLabel('Key').fill(key);
    await page.keyboard.press('Enter');
    await heading(page, 'Scores');
    expect(await page.getByRole('button', { name: 'Resume' }).count()).toBe(0);
    await page.goto('/runs/new');
    await heading(page, 'Not for this key');
  });
});
