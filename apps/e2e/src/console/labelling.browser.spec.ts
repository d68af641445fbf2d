import { startTutorgauge, type Tutorgauge } from '@tutorgauge/testing';
import type { Locator, Page } from 'playwright-core';
import { accessFaults, readTableRows, startBrowser, TABLET, type BrowserSession } from './browser';

const MARKUP = '<img src=x onerror=alert(1)>';
const LESSON = [
  'Thaddeus Marchetti: Hi Zuleika, what is three quarters of 12?',
  `Zuleika Okonjo: i dont know ${MARKUP}`,
  'Thaddeus Marchetti: Start with one quarter.',
  'Zuleika Okonjo: 3, so it is 9',
].join('\n');
const TRANSCRIPT = '/labelling/datasets/lessons@1/1';

let tutorgauge: Tutorgauge;
let browser: BrowserSession;
beforeAll(async () => {
  browser = await startBrowser();
});
beforeEach(async () => {
  tutorgauge = await startTutorgauge();
});
afterEach(() => tutorgauge?.stop());
afterAll(() => browser?.close());

const press = (page: Page, name: string): Promise<void> => page.getByRole('button', { name, exact: true }).click();
const turn = (page: Page, number: number): Locator =>
  page
    .getByRole('listbox')
    .getByRole('option')
    .nth(number - 1);
const checkAccess = async (page: Page): Promise<void> => expect(await accessFaults(page)).toEqual([]);

async function giveName(page: Page, name: string): Promise<void> {
  await page.getByLabel('Your name').fill(name);
  await press(page, 'Start labelling');
}

async function teacherAt(path: string, name: string): Promise<Page> {
  const page = await browser.visit(tutorgauge.url + path, { viewport: TABLET });
  await giveName(page, name);
  return page;
}

async function handIn(page: Page): Promise<void> {
  await press(page, 'Hand in');
  await page.getByRole('button', { name: 'Change my answer' }).waitFor();
}

async function overruleWords(page: Page): Promise<void> {
  await page.getByLabel('Name of the dataset').fill('lessons');
  await press(page, 'Keep Marchetti');
  await page.getByLabel('Always replace').fill('start\n');
  expect(await page.getByRole('button', { name: 'Confirm' }).isDisabled()).toBe(true);
  await press(page, 'Apply my choices');
  await page.getByRole('button', { name: 'Apply my choices' }).waitFor({ state: 'detached' });
  await page.getByRole('link', { name: /^Kept/ }).click();
  await page.getByRole('table', { name: 'Kept' }).waitFor();
  expect(await readTableRows(page, 'Kept')).toContainEqual(expect.stringMatching(/^Marchetti .*You chose to keep it$/));
  await page
    .getByRole('link', { name: /^monday/ })
    .first()
    .click();
  const whole = page.getByRole('list', { name: 'The whole transcript' });
  await whole.getByText(MARKUP).waitFor();
  await checkAccess(page);
  await whole.getByRole('button', { name: /^Start \w+$/ }).click();
  await press(page, 'Apply my choices');
  await whole.getByText('Start with one quarter.').waitFor();
}

async function upload(page: Page): Promise<void> {
  const dataTransfer = await page.evaluateHandle((text) => {
    const dropped = new DataTransfer();
    dropped.items.add(new File([text], 'monday.txt'));
    return dropped;
  }, LESSON);
  await page.getByText('or drop them here').first().dispatchEvent('drop', { dataTransfer });
  await checkAccess(page);
  await press(page, 'Upload and preview');

  await page.getByText('1 of 1 transcript has no tutor yet').waitFor();
  await page.getByLabel('Thaddeus Marchetti').check();
  await press(page, 'Update the preview');
  expect((await readTableRows(page, 'Replaced'))[0]).toMatch(/^Zuleika .*3 Hi Zuleika, what is .* turn 1/);
  await checkAccess(page);
  await overruleWords(page);
  const preview = page.url();
  await page.getByLabel('Name of the dataset').fill('lessons');
  await press(page, 'Confirm');
  await page.getByLabel('Your name').waitFor();
  await page.goto(preview);
  await page.getByText('This upload is gone').waitFor();
}

async function labelByMouse(page: Page): Promise<void> {
  await page.getByRole('link', { name: 'Transcript 1' }).click();
  await turn(page, 1).dragTo(turn(page, 3));
  expect(await turn(page, 1).innerText()).not.toContain('Zuleika');
  expect(await turn(page, 2).innerText()).toContain(MARKUP);
  await page.getByRole('heading', { name: 'Turns 1–3' }).waitFor();
  await turn(page, 3).click();
  expect(await page.getByLabel('The cut').inputValue()).toBe('2');
  await page.getByLabel('Scaffolding').check();
  await press(page, 'Hand in');
  await page.getByRole('alert').getByText('Describe the situation').waitFor();

  await page.route('**/vote*', (route) => route.abort());
  await page.getByLabel('Situation').fill('Stuck at the start.');
  await page.getByText('Your latest changes are not saved').waitFor();
  await page.unroute('**/vote*');
  await press(page, 'Try again');
  await page.getByText('Draft saved').waitFor();
  // Leaving at once must not lose the last words.
  await page.getByLabel('Action').fill('Gave a smaller step.');
  await page.getByRole('link', { name: 'lessons' }).click();
  await page.getByText('1 draft').waitFor();
  await page.goBack();
  expect(await page.getByLabel('Situation').inputValue()).toBe('Stuck at the start.');
  expect(await page.getByLabel('Action').inputValue()).toBe('Gave a smaller step.');
  await checkAccess(page);
  await handIn(page);
}

async function labelByKeyboard(page: Page): Promise<void> {
  const type = async (...keys: string[]): Promise<void> => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await turn(page, 1).focus();
  await type('Enter', 'ArrowDown', 'ArrowDown', 'Enter');
  await page.getByRole('heading', { name: 'Turns 1–3' }).waitFor();
  // The cut; then past "All moments" and the list of cuts to the label, and on to the situation.
  await type('ArrowUp', 'Enter', 'Tab', 'Tab', 'Tab', 'Space', 'Tab');
  await page.keyboard.type('Needs a start.');
  await type('Tab', 'Tab', 'Tab', 'Enter');
  await page.getByRole('button', { name: 'Change my answer' }).waitFor();
}

async function labelWhatIsOffered(page: Page): Promise<void> {
  await press(page, 'Turns 1–3');
  expect(await page.getByLabel('Situation').inputValue()).toBe('');
  expect(await page.getByRole('radio', { checked: true }).count()).toBe(0);
  await page.getByLabel('The cut').selectOption('After the student’s turn 2');
  await page.getByLabel('Rigor').check();
  await page.getByLabel('Situation').fill('Could try alone first.');
  await handIn(page);
}

async function calibrate(page: Page, run: string): Promise<void> {
  await page.goto(`/labelling/runs/${run}/1`);
  await giveName(page, 'Lead');
  await page.getByRole('radiogroup').first().waitFor();
  expect(await page.getByRole('main').innerText()).not.toContain('always-tell');
  for (const question of await page.getByRole('radiogroup').all()) await question.getByLabel('Yes').check();
  await handIn(page);
  await page.goto(`/labelling/runs/${run}/progress`);
  await page.getByRole('textbox', { name: 'Judge' }).fill('builtin/rules');
  await page.keyboard.press('Tab');
  await press(page, 'Start the calibration');
  // A tutor that only tells does not push for rigor, whatever this teacher said.
  await page.getByText('Replay 1, rigor: teachers said yes, the judge no').waitFor();
  await checkAccess(page);
}

test('an upload is previewed, labelled by three teachers, frozen, run, and used to check a judge', async () => {
  const lead = await browser.visit(`${tutorgauge.url}/upload`);
  await upload(lead);
  await labelByMouse(await teacherAt('/labelling/datasets/lessons', 'Ann'));
  await labelByKeyboard(await teacherAt(TRANSCRIPT, 'Bob'));
  await labelWhatIsOffered(await teacherAt(TRANSCRIPT, 'Cem'));

  await lead.goto('/labelling');
  await lead.getByRole('link', { name: 'Progress' }).click();
  expect(await readTableRows(lead, 'Teachers')).toEqual(['Teacher 1 1 0', 'Teacher 2 1 0', 'Teacher 3 1 0']);
  await press(lead, 'Freeze into a new version');
  await lead.getByText('lessons@2 is ready: 1 scaffolding.').waitFor();
  await lead.getByRole('link', { name: 'Run it' }).click();
  await lead.getByRole('textbox', { name: 'Tutors' }).fill('builtin/always-tell');
  await lead.keyboard.press('Enter');
  await lead.keyboard.press('Escape');
  await press(lead, 'Start the run');
  await lead.waitForURL(/\/runs\/[0-9a-f]{14}$/);
  const run = await tutorgauge.ended(lead.url().slice(-14));
  expect(run).toMatchObject({ status: 'complete', scored: 1, dataset: { name: 'lessons', version: 2 } });

  await calibrate(lead, run.id);
  expect(await browser.leave()).toEqual([]);
});

test('an arbiter reads two experts’ answers to a case, and starts from one', async () => {
  const name = 'sample-longterm';
  await tutorgauge.client.getDataset({ name });
  const memory = Array(3).fill({ query: 'How many?', answer: '3' });
  for (const [teacher, diagnosis] of Object.entries({ Ann: 'Recall Failure', Bob: 'Conceptual Gap' })) {
    const body = { answer: { memory, diagnosis, reason: 'A gap of days.', content: MARKUP }, handed_in: true };
    await tutorgauge.client.saveDatasetVote({ name, position: '1', query: { teacher }, body });
  }
  const page = await teacherAt(`/labelling/datasets/${name}/1`, 'Cem');
  await page.getByRole('button', { name: 'Start from this answer' }).last().click();
  expect(await page.getByLabel('Conceptual gap').isChecked()).toBe(true);
  await checkAccess(page);
  await press(page, 'Hand in');
  await page.getByText('Handed in', { exact: true }).waitFor();
  const { counts } = await tutorgauge.client.getDatasetProgress({ name });
  expect(counts).toContainEqual({ title: 'Settled by an arbiter', count: 1 });
  expect(await browser.leave()).toEqual([]);
});
