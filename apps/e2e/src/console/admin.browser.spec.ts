import {
  actors,
  ACTORS_CONFIG,
  CAST,
  chatsFile,
  momentsFile,
  startProvider,
  startTutorgauge,
} from '@tutorgauge/testing';
import { accessFaults, readTableRows, returnToTab, startBrowser } from './browser';

let tg, browser, provider;
beforeAll(async () => {
  // At the actors' prices, each call costs one cent.
  provider = await startProvider({
    reply: (request) => ({
      text: actors(request),
      usage: { input_uncached: 5000, cache_read: 0, cache_write: 0, output: 500, reasoning: 0 },
    }),
  });
  [tg, browser] = await Promise.all([startTutorgauge({ env: provider.env, config: ACTORS_CONFIG }), startBrowser()]);
  const page = await browser.visit(`${tg.url}/admin/keys`);
  await press(page, 'Make the first key');
  await press(page, 'Make the key');
  tg.key = await page.getByLabel('The new key').inputValue();
  await press(page, 'Done');
  await page.getByRole('button', { name: 'Revoke First key' }).waitFor();
});
afterEach(async () => expect(await browser.leave()).toEqual([]));
afterAll(() => Promise.all([tg?.stop(), browser?.close(), provider?.close()]));

async function signIn(path, key = tg.key) {
  const page = await browser.visit(tg.url + path);
  await page.getByLabel('Key').fill(key);
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Sign out' }).waitFor();
  return page;
}
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

it('shows spending against the cap, and what goes with a run or a dataset before deleting it', async () => {
  await tg.build('lessons', { moments: { 'moments.jsonl': momentsFile(2) } });
  const first = await tg.run({ dataset: 'lessons', tutors: ['pusher'], ...CAST, name: 'First' });
  await tg.ended((await tg.client.rejudgeRun({ id: first.id, body: { judge: 'builtin/rules', name: 'Again' } })).id);
  const spent = `$${(provider.requests.length / 100).toFixed(2)}`;

  const page = await signIn('/admin');
  await page.getByLabel('Cap in USD').fill('2');
  await press(page, 'Save the cap');
  await page.getByText(`${spent} of the cap of $2.00`).waitFor();
  expect((await readTableRows(page, 'Spending by model')).map((row) => row.split(' ')[0])).toEqual([
    'judge',
    'pusher',
    'student',
  ]);
  expect(await accessFaults(page)).toEqual([]);

  await page.goto(`/runs/${first.id}`);
  await press(page, `Delete run ${first.id}`);
  expect(await readTableRows(page, 'Runs that stay')).toEqual([expect.stringMatching(/^Again /)]);
  expect(await accessFaults(page)).toEqual([]);
  await press(page, 'Delete for good');
  expect(await readTableRows(page, 'Runs')).toEqual([expect.stringContaining('Again')]);

  const told = await tg.place.run('datasets delete lessons --dry-run');
  expect(told.stdout).toMatch(
    /takes 1 version with 2 items, 1 run with 2 trials[^]*Again +pusher +complete[^]*Nothing was deleted/,
  );
  await page.goto('/admin/data');
  await page.getByLabel('Days to keep data').fill('30');
  await press(page, 'Save the period');
  await page.getByText('No dataset is that old yet').waitFor();
  await press(page, 'Shorten the period');
  await page.getByText('Data is deleted at the age of 30 days').waitFor();
  await press(page, 'Delete dataset lessons@1');
  expect(await readTableRows(page, 'Runs that go')).toEqual([expect.stringMatching(/^Again /)]);
  await press(page, 'Delete for good');
  await page.getByText('There are none').nth(1).waitFor();

  await page.getByRole('link', { name: 'Audit log' }).click();
  expect((await readTableRows(page, 'Audit log'))[0]).toMatch(/Key “First key” dataset.delete lessons@1$/);
  await page.getByRole('link', { name: 'Spending' }).click();
  expect(await readTableRows(page, 'Spending by month')).toEqual([expect.stringContaining(spent)]);
});

it('shows the sign-in page and nothing that was loaded, once the key is revoked', async () => {
  const { key } = await tg.client.createKey({ name: 'default', body: { role: 'member', name: 'Leaver' } });
  await tg.run({ dataset: 'sample', tutors: ['human'], sample: 2, judge: 'builtin/rules', name: 'Private' });
  const [member, admin] = [await signIn('/runs', key), await signIn('/admin/keys')];
  await member.getByText('Private').waitFor();
  expect(await member.getByRole('link', { name: 'Admin' }).count()).toBe(0);
  expect(await member.evaluate(() => JSON.stringify([localStorage, sessionStorage, document.cookie]))).not.toMatch(
    /tg_|tutorgauge-session/,
  );

  await member.getByRole('link', { name: 'Datasets' }).click();
  await press(admin, 'Revoke Leaver');
  await press(admin, 'Revoke 1 key');
  await admin.getByText(/^Revoked /).waitFor();
  await member.goBack();
  await member.getByRole('heading', { name: 'Sign in' }).waitFor();
  expect(await member.locator('body').innerText()).toMatch(/^(?![^]*Private)[^]*Sign in/);
});

it('erases a student after showing what would go, and lifts the block', async () => {
  const { key, client } = await tg.makeKey('erasing', 'admin');
  await tg.build('chats', { conversations: { 'chats.jsonl': chatsFile(3) } }, {}, client);
  const { id } = await client.scoreConversations({ body: { dataset: 'chats', rubrics: ['essentials'] } });
  await tg.ended(id, client);
  const page = await signIn('/admin/erasure', key);
  const trial = await page.context().newPage();
  await trial.goto(`/runs/${id}/trials/2`);
  await trial.getByText('Try drawing the crates.').waitFor();
  await page.getByLabel('Ids', { exact: true }).fill('pupil-1');
  await press(page, 'Search');
  expect(await readTableRows(page, 'Found in datasets')).toEqual(['chats@1 1 1 0 1 1 0']);
  expect(await accessFaults(page)).toEqual([]);
  await press(page, 'Erase');
  await press(page, 'Erase for good');
  await page.getByText('Uploads leave out 1 id.', { exact: true }).waitFor();
  await page.getByRole('heading', { name: 'Erased' }).waitFor();
  expect(await client.getDataset({ name: 'chats' })).toMatchObject({ items: 2 });
  await returnToTab(trial);
  await trial.getByText('Trial 2 was erased on request').waitFor();
  expect(await trial.getByText('Try drawing the crates.').count()).toBe(0);

  await page.getByLabel('Id to let in again').fill('pupil-1');
  await press(page, 'Lift the block');
  await page.getByText('Uploads leave out 0 ids.').waitFor();
});
