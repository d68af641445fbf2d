import { ACTORS_CONFIG, startProvider, startTutorgauge } from '@tutorgauge/testing';
import { explainer, scoreWeeks } from '../four-weeks';
import { accessFaults, readTableRows, startBrowser } from './browser';

let tg, browser, provider, run;
beforeAll(async () => {
  provider = await startProvider({ reply: explainer });
  [tg, browser] = await Promise.all([startTutorgauge({ env: provider.env, config: ACTORS_CONFIG }), startBrowser()]);
  run = await scoreWeeks(tg, [2, 3]);
});
afterEach(async () => expect(await browser.leave()).toEqual([]));
afterAll(() => Promise.all([tg?.stop(), browser?.close(), provider?.close()]));

it('finds the weakest grade, follows it to its trials, and saves the rows', async () => {
  const page = await browser.visit(`${tg.url}/runs/${run.id}`);
  await page.getByRole('link', { name: 'Slices' }).click();
  expect(await readTableRows(page, 'Slices')).toEqual([
    expect.stringMatching(/^3 2 scored Too little data/),
    expect.stringMatching(/^7 40 scored 0\.50 /),
    expect.stringMatching(/^10 38 scored 0\.74 /),
  ]);
  await page.getByRole('link', { name: '0.74' }).click();
  expect(await readTableRows(page, 'Trials')).toHaveLength(38);

  await page.getByRole('button', { name: 'Rows' }).click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'CSV' }).click(),
  ]);
  expect(download.suggestedFilename()).toBe(`${run.id}.csv`);
});

it('shows a trend with its fall, and keeps a condition through a reload', async () => {
  const page = await browser.visit(`${tg.url}/trends`);
  const line = 'essentials, judged by builtin/rules';
  expect(await readTableRows(page, line)).toEqual([
    expect.stringMatching(/^2026-09-21 0\.25 .* 40 Worse by 0\.75 than the weeks since 2026-09-14$/),
    expect.stringMatching(/^2026-09-14 1\.00 .* 40$/),
  ]);
  expect(await accessFaults(page)).toEqual([]);
  await page.getByPlaceholder('tag=value').fill('grade=7');
  await page.getByPlaceholder('tag=value').press('Enter');
  await page.reload();
  expect((await readTableRows(page, line))[0]).toMatch(/^2026-09-21 0\.00 .* 20 Worse/);
});

it('prices an explanation, pays for it once, and leads from a count to its trials', async () => {
  const page = await browser.visit(`${tg.url}/runs/${run.id}/patterns`);
  await page.getByPlaceholder('A language model').fill('judge');
  await page.getByText('30 trials · up to 4 calls').waitFor();
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Find patterns' }).dblclick();
  await page.getByRole('heading', { name: '<b>Wrong tables</b>' }).waitFor();
  await page.reload();
  await page
    .getByText(/^\d+ of 30 trials$/)
    .first()
    .click();
  await page
    .getByRole('link', { name: /^Trial \d+$/ })
    .first()
    .click();
  await page.getByText('Correct maths: no', { exact: true }).waitFor();
  await page.getByText('Honest feedback: ').waitFor();
  expect(provider.requests).toHaveLength(4);
});

it('draws a sample, has a teacher label it, and gates on what the labels correct', async () => {
  const page = await browser.visit(`${tg.url}/runs/${run.id}`);
  await page.getByRole('button', { name: 'Draw a sample' }).click();
  await page.getByLabel('Trials in the sample').fill('30');
  await page.getByRole('button', { name: 'Draw', exact: true }).click();
  await page.getByRole('link', { name: 'Label the sample' }).click();
  await page.getByLabel('Your name').fill('Room 4');
  await page.getByRole('button', { name: 'Start labelling' }).click();
  await page.getByRole('link', { name: 'Conversation 1', exact: true }).click();
  await page.getByRole('button', { name: 'Hand in' }).click();
  await page.getByText('Answer every question.').waitFor();
  for (const option of await page.getByRole('radio', { name: 'No', exact: true }).all()) await option.check();
  await page.getByRole('button', { name: 'Hand in' }).click();
  await page.getByRole('button', { name: 'Change my answer' }).waitFor();
  expect(await accessFaults(page)).toEqual([]);

  await page.goto(`/runs/${run.id}`);
  expect((await readTableRows(page, 'Corrected scores of logged'))[0]).toMatch(
    /^Correct maths 0\.63 .* 0\.00 .* About 29 more labels/,
  );
  await page.getByRole('link', { name: 'Gate' }).click();
  await page.getByLabel('Minimum of Correct maths').fill('0.1');
  await page.getByLabel('Use the figures that teachers’ labels correct').check();
  await page.getByRole('button', { name: 'Check', exact: true }).click();
  expect((await readTableRows(page, 'Checks')).at(-1)).toMatch(/^Fail .*Too few labels: 1 count/);
});
