import { startTutorgauge } from '@tutorgauge/testing';
import { accessFaults, readTableRows, startBrowser } from './browser';

let tg, browser;
beforeAll(async () => {
  [tg, browser] = await Promise.all([startTutorgauge(), startBrowser()]);
});
afterEach(async () => expect(await browser.leave()).toEqual([]));
afterAll(() => Promise.all([tg?.stop(), browser?.close()]));

const run = (tutor, more) =>
  tg.run({
    ...{ dataset: 'sample', tutors: [tutor], sample: 3, student: 'builtin/transcript', judge: 'builtin/rules' },
    ...{ rubrics: ['essentials'], fresh: true, ...more },
  });

it('names and tags a run, and lists it by them', async () => {
  const { id } = await run('builtin/always-push', { tags: { branch: 'first', old: '1' } });
  const page = await browser.visit(`${tg.url}/runs/${id}`);
  await page.getByRole('button', { name: 'Name and tags' }).click();
  await page.getByLabel('Name', { exact: true }).fill('<b>Autumn</b>');
  const tags = page.getByPlaceholder('KEY=VALUE');
  await tg.client.editRun({ id, body: { tags: { branch: 'next' } } });
  await tags.press('Backspace');
  await tags.fill('release=4');
  await tags.press('Enter');
  await page.getByRole('button', { name: 'Save' }).click();
  await page.getByRole('heading', { name: '<b>Autumn</b>' }).waitFor();
  expect((await tg.client.getRun({ id })).tags).toEqual({ branch: 'next', release: '4' });
  await page.goto('/runs');
  expect((await readTableRows(page, 'Runs'))[0]).toMatch(/<b>Autumn<\/b>.*release=4/);
});

it('checks a gate, and dismisses and restores a miss', async () => {
  await run('builtin/always-scaffold', { name: 'Released', tags: { branch: 'main' } });
  const { id } = await run('builtin/always-tell', { tags: { pr: '12' } });
  const page = await browser.visit(`${tg.url}/runs/${id}`);
  await page.getByRole('link', { name: 'Gate' }).click();
  await page.getByLabel('Most misses of Avoids Over-Scaffolding').fill('2');
  await page.getByRole('textbox', { name: 'Baseline' }).fill('tag:branch=main');
  await page.getByLabel('Compare Avoids Over-Scaffolding').check();
  await page.getByRole('button', { name: 'Check', exact: true }).click();
  const verdict = (name) => page.getByRole('heading', { name, exact: true }).waitFor();
  await verdict('The gate does not hold');
  await page.getByRole('link', { name: /Released, branch=main/ }).waitFor();

  await page.getByRole('button', { name: 'Dismiss trial 1' }).click();
  await page.getByLabel('Why it is a false alarm').fill('The student asked for it.');
  await page.getByRole('button', { name: 'Dismiss the miss' }).click();
  await verdict('The gate holds');
  expect((await readTableRows(page, 'Checks')).at(-1)).toMatch(/has 2 misses.*found 3.*1 dismissed/);
  expect(await readTableRows(page, 'Dismissed misses')).toEqual([
    expect.stringContaining('Avoids Over-Scaffolding The student asked for it.'),
  ]);
  expect(await accessFaults(page)).toEqual([]);

  await page.goto(`/runs/${id}/misses?metric=avoids_overscaffold`);
  expect((await readTableRows(page, 'Misses'))[0]).toContain('Dismissed: The student asked for it.');
  await page.getByRole('button', { name: 'Restore trial 1' }).click();
  await page.getByRole('button', { name: 'Dismiss trial 1' }).waitFor();
  await page.goBack();
  await verdict('The gate does not hold');
});
