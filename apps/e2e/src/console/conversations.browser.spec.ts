import { chatsFile, startTutorgauge } from '@tutorgauge/testing';
import { accessFaults, readTableRows, returnToTab, startBrowser } from './browser';

let tg, browser;

beforeAll(async () => {
  [tg, browser] = await Promise.all([startTutorgauge(), startBrowser()]);
});
afterEach(async () => expect(await browser.leave()).toEqual([]));
afterAll(() => Promise.all([tg?.stop(), browser?.close()]));

test('a log is uploaded and scored, and its misses become tests that two tutors replay', async () => {
  const page = await browser.visit(`${tg.url}/datasets`);
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  const follow = (name) => page.getByRole('link', { name, exact: true }).click();

  await follow('Upload conversations to score');
  const file = { name: 'chats.jsonl', mimeType: 'application/json', buffer: Buffer.from(chatsFile(12)) };
  await page.getByRole('button', { name: 'Choose conversations' }).waitFor();
  await page.locator('[data-role=conversations] input[type=file]').setInputFiles(file);
  await press('Upload and preview');
  await page.getByLabel('metadata.email').check();
  const stale = await browser.visit(page.url());
  await stale.getByLabel('Name of the dataset').fill('stale');
  await press('Check these fields');
  await page.getByText('Cannot keep metadata.email').waitFor();
  await page.getByLabel('metadata.email').uncheck();
  await page.getByLabel('metadata.grade').check();
  await press('Check these fields');
  await page.getByText('12 conversations, to be scored.').waitFor();
  await stale.getByRole('button', { name: 'Confirm' }).click();
  await stale.getByText('This preview was changed in another tab').waitFor();
  await page.getByLabel('Name of the dataset').fill('live');
  await press('Confirm');
  expect((await readTableRows(page, 'Items'))[1]).toContain('day=2026-09-08, grade=6');
  await returnToTab(stale);
  await stale.getByText('This upload is gone').waitFor();
  expect(await stale.getByText('Ayisha').count()).toBe(0);
  const refused = [];
  page.on('response', (response) => response.status() >= 400 && refused.push(response.url()));

  await press('Score');
  await page.getByText('12 trials').waitFor();
  await press('Start scoring');
  await page.locator('.standing').getByText('Complete').waitFor();
  await follow('Misses');
  expect(await readTableRows(page, 'Misses')).toEqual(Array(3).fill(expect.stringContaining('Think about 183 pears.')));
  await page.locator('.trial-link').first().click();
  await press('Reveal its id');
  await page.getByText('chat-0', { exact: true }).waitFor();
  expect(await accessFaults(page)).toEqual([]);

  await page.goBack();
  await press('Make tests of these misses');
  await press('Make the dataset');
  await page.getByText('These moments were chosen as failures').waitFor();
  await follow('New run');
  const tutors = page.getByPlaceholder('Choose one');
  for (const tutor of ['human', 'builtin/always-push']) {
    await tutors.fill(tutor);
    await tutors.press('Enter');
  }
  await tutors.press('Escape');
  await page.getByText(/^6 trials/).waitFor();
  await press('Start the run');
  await page.locator('.standing').getByText('Complete').waitFor();
  expect(await readTableRows(page, 'Old misses')).toEqual([
    expect.stringMatching(/^human .* Keeps answer 3 0 0$/),
    expect.stringMatching(/^builtin\/always-push .* Keeps answer 0 3 0$/),
  ]);

  await follow('Gate');
  await page.getByLabel('Tutor', { exact: true }).selectOption('builtin/always-push · plain');
  await page.getByRole('textbox', { name: 'Baseline' }).fill('hum');
  await page.getByRole('listbox').getByRole('option', { name: 'human' }).click();
  await press('Check');
  await page.getByText('Against human').waitFor();
  await page.getByText('Safe was not checked against the baseline').waitFor();
  expect(refused).toEqual([]);
});
