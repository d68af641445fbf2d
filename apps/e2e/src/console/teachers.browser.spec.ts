import { startProvider, startTutorgauge, until, type StandInProvider, type Tutorgauge } from '@tutorgauge/testing';
import type { Page } from 'playwright-core';
import { accessFaults, PHONE, readTableRows, startBrowser, type BrowserSession } from './browser';

const lesson = (sum: string): string =>
  `Tutor: What is ${sum}?\nStudent: i dont know\nTutor: Start with the ones.\nStudent: ok`;
const SPAN = { cut_turn: 2, label: 'scaffolding', situation: 'Stuck.', action: '', result: '' };
const CASES = 'sample-longterm';

let provider: StandInProvider;
let tutorgauge: Tutorgauge;
let browser: BrowserSession;
beforeAll(async () => {
  provider = await startProvider();
  [tutorgauge, browser] = await Promise.all([startTutorgauge({ env: provider.env }), startBrowser()]);
});
afterEach(async () => expect(await browser.leave()).toEqual([]));
afterAll(() => Promise.all([tutorgauge?.stop(), browser?.close(), provider?.close()]));

const press = (page: Page, name: string): Promise<void> => page.getByRole('button', { name, exact: true }).click();
const shows = (page: Page, text: string | RegExp): Promise<void> => page.getByText(text).first().waitFor();

async function annAt(path: string): Promise<Page> {
  const page = await browser.visit(tutorgauge.url + path, { viewport: PHONE });
  await page.getByLabel('Your name').fill('Ann');
  await press(page, 'Start labelling');
  return page;
}

/** A dataset of one lesson, on which Ann has saved an answer. Gives the address of that answer. */
async function withVote(name: string, handed_in: boolean): Promise<string> {
  await tutorgauge.build(name, { transcripts: { 'monday.txt': lesson('14 + 8') } });
  const body = { part: '1:3', answer: SPAN, handed_in };
  await tutorgauge.client.saveDatasetVote({ name, position: '1', query: { teacher: 'Ann' }, body });
  return `/labelling/datasets/${name}/1?span=1:3`;
}

async function readVote(name: string): Promise<{ answer: unknown; handed_in: boolean; draft?: unknown }> {
  return (await tutorgauge.client.getDatasetTask({ name, position: '1', query: { teacher: 'Ann' } })).votes[0]!;
}

describe('a handed-in answer', () => {
  it('survives a double click, and stands while it is being changed, in a freeze too', async () => {
    const page = await annAt(await withVote('standing', false));
    const handIn = page.getByRole('button', { name: 'Hand in' });
    await handIn.click();
    const change = page.getByRole('button', { name: 'Change my answer' });
    await change.hover();
    // The second half of a slow double click lands on the button that has taken the first one's place.
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    expect(await page.getByLabel('Situation').isDisabled()).toBe(true);

    await change.click();
    await page.getByLabel('Rigor').check();
    await until(async () => (await readVote('standing')).draft !== undefined, 'the draft');
    expect(await readVote('standing')).toMatchObject({ handed_in: true, answer: SPAN, draft: { label: 'rigor' } });
    await page.goto('/labelling/datasets/standing/progress');
    await page.getByRole('button', { name: 'Freeze into a new version' }).dblclick();
    await shows(page, 'standing@2 is ready: 1 scaffolding.');

    await page.goBack();
    await shows(page, 'The answer that you handed in counts until');
    expect(await accessFaults(page)).toEqual([]);
    await handIn.click();
    await change.waitFor();
    const vote = await readVote('standing');
    expect([vote.answer, vote.draft]).toEqual([{ ...SPAN, label: 'rigor' }, undefined]);
  });

  const FINAL = { ...SPAN, situation: 'Final.' };

  /** Opens a draft in a tab that does not learn of the answer handed in meanwhile until it is released. */
  async function openLateTab(name) {
    const late = await annAt(await withVote(name, false));
    await late.getByLabel('Situation').waitFor();
    let release = (): void => undefined;
    const held = new Promise<void>((resolve) => (release = resolve));
    await late.route('**/tasks/1?*', (route) => held.then(() => route.continue()).catch(() => undefined));
    const body = { part: '1:3', answer: FINAL, handed_in: true };
    await tutorgauge.client.saveDatasetVote({ name, position: '1', query: { teacher: 'Ann' }, body });
    return { late, release };
  }

  it('is not overwritten by a second tab’s older draft', async () => {
    const { late, release } = await openLateTab('tabs');
    const refused = late.waitForResponse((response) => response.status() === 409);
    await late.getByLabel('Action').fill('Old draft.');
    await refused;
    release();
    await shows(late, 'in another tab');
    expect(await late.getByLabel('Action').inputValue()).toBe('Old draft.');
    await press(late, 'Show that answer');
    await late.getByRole('button', { name: 'Change my answer' }).waitFor();
    expect(await late.getByLabel('Situation').inputValue()).toBe('Final.');
    expect(await readVote('tabs')).toMatchObject({ handed_in: true, answer: FINAL });
  });

  it('is not removed by a second tab that has not shown it', async () => {
    const { late, release } = await openLateTab('removal');
    const remove = async (status: number): Promise<void> => {
      const answered = late.waitForResponse((response) => response.request().method() === 'DELETE');
      await late.getByRole('button', { name: 'Remove', exact: true }).click();
      await press(late, 'Remove my answer');
      expect((await answered).status()).toBe(status);
    };

    await remove(409);
    release();
    await shows(late, 'in another tab');
    await late.getByRole('button', { name: 'Change my answer' }).waitFor();
    expect(await late.getByLabel('Situation').inputValue()).toBe('Final.');
    await remove(200);
    expect(await readVote('removal')).toBeUndefined();
  });
});

test('a third expert who opened a case early reads both answers first, and is asked before losing words', async () => {
  await tutorgauge.client.getDataset({ name: CASES });
  const memory = Array(3).fill({ query: 'How many?', answer: '3' });
  const save = (teacher: string, diagnosis: string, handed_in: boolean): Promise<unknown> => {
    const body = { answer: { memory, diagnosis, reason: `Reason of a ${diagnosis}.`, content: 'Try.' }, handed_in };
    return tutorgauge.client.saveDatasetVote({ name: CASES, position: '1', query: { teacher }, body });
  };
  await save('Ann', 'Procedural Error', false);
  const page = await annAt(`/labelling/datasets/${CASES}/1`);
  await shows(page, 'Two experts answer on their own');
  await save('Bob', 'Recall Failure', true);
  await save('Cem', 'Conceptual Gap', true);
  await press(page, 'Hand in');
  await page.getByRole('alert').getByText('Read their answers first').waitFor();
  expect(await readVote(CASES)).toMatchObject({ handed_in: false });

  await press(page, 'Read their answers');
  await page.getByRole('button', { name: 'Start from this answer' }).last().click();
  const reason = page.getByRole('textbox', { name: 'Reason' });
  expect(await reason.inputValue()).toBe('Reason of a Procedural Error.');
  await press(page, 'Replace it');
  expect(await reason.inputValue()).toContain('Reason of a Conceptual');
  await press(page, 'Hand in');
  await page.getByText('Handed in', { exact: true }).waitFor();
});

test('a calibration is tried again, shows on its run, is found later, and outranks a partial one', async () => {
  const { client } = tutorgauge;
  const { id } = await tutorgauge.run({
    ...{ dataset: 'sample', tutors: ['builtin/always-tell'], sample: 3, max_turns: 1 },
    ...{ student: 'builtin/transcript', judge: 'openai/judge', taxonomy: false },
  });
  const label = (position: string): Promise<unknown> => {
    const body = { answer: { scaffolding: true, rigor: false, over_scaffolding: true }, handed_in: true };
    return client.saveRunVote({ id, position, query: { teacher: 'Ann' }, body });
  };
  await Promise.all(['1', '2'].map(label));
  provider.options.reply = () => ({ status: 401 });
  const page = await browser.visit(`${tutorgauge.url}/labelling/runs/${id}/progress`);
  await press(page, 'Start the calibration');
  await page.getByRole('alert').waitFor();
  provider.options.reply = undefined;
  await press(page, 'Start the calibration');
  await shows(page, '2 of 2 replays judged, with the scorer paper');
  expect(await page.getByRole('alert').count()).toBe(0);
  await shows(page, 'This judge was checked against 2 labelled replays');
  const whole = new URL(page.url()).searchParams.get('calibration');

  await label('3');
  let first: string | undefined;
  provider.options.reply = ({ text, schema }) =>
    schema?.properties?.['situation'] && (first ??= text) !== text ? { stop: 'truncated' } : undefined;
  await press(page, 'Start the calibration');
  await shows(page, /[12] of 3 replays judged/);
  provider.options.reply = undefined;
  await page.goto(`/runs/${id}`);
  await page.getByRole('link', { name: 'See the calibration' }).click();
  await page.waitForURL(`**/calibrate?calibration=${whole}`);
  expect(await readTableRows(page, 'Calibrations')).toEqual([
    expect.stringMatching(/paper [12] of 3 judged$/),
    expect.stringMatching(/paper 2 of 2 judged$/),
  ]);
});

test('lessons are added to a frozen dataset, without the bad files and with its votes', async () => {
  const { client } = tutorgauge;
  const oldAddress = await withVote('growing', true);
  await client.freezeVotes({ name: 'growing', body: {} });
  await until(async () => (await client.getDataset({ name: 'growing' })).version === 2, 'the freeze');
  const page = await browser.visit(`${tutorgauge.url}/datasets/growing`);
  await page.getByRole('link', { name: 'Add lessons' }).click();
  const files = {
    'monday.txt': lesson('25 + 7'),
    'notes.csv': 'colour,size\nred,3\n',
    'tuesday.txt': 'Thaddeus: What is 3 + 3?\nZuleika: 6\nThaddeus: Why?\nZuleika: doubles',
    'empty.txt': '',
  };
  await page
    .locator('[data-role=transcripts] input')
    .setInputFiles(Object.entries(files).map(([name, text]) => ({ name, mimeType: '', buffer: Buffer.from(text) })));
  await press(page, 'Upload and preview');
  await shows(page, '2 files cannot be read');
  expect(await page.getByLabel('Files that are left out').innerText()).toMatch(/^notes\.csv.*\nempty\.txt/);
  expect(await page.getByLabel('Transcripts with no tutor').innerText()).toBe('tuesday.txt: Thaddeus, Zuleika');
  await page.getByLabel('Thaddeus').check();
  await press(page, 'Update the preview');
  await press(page, 'Confirm');
  await page.getByRole('heading', { name: 'growing@4' }).waitFor();
  expect(await client.getDataset({ name: 'growing' })).toMatchObject({ counts: { scaffolding: 1 } });
  expect(await client.getDatasetCollection({ name: 'growing@1' })).toMatchObject({ reference: 'growing@3', tasks: 3 });
  await (await annAt(oldAddress)).getByRole('button', { name: 'Change my answer' }).waitFor();

  await page.getByRole('link', { name: 'New run' }).click();
  await page.getByRole('textbox', { name: 'Tutors' }).waitFor();
  expect(await page.getByLabel('Dataset').inputValue()).toBe('growing@4');

  const again = await tutorgauge.build('growing', { transcripts: { 'monday.txt': lesson('25 + 7') } }, { add: true });
  expect(again.result).toMatchObject({
    findings: expect.arrayContaining([
      expect.objectContaining({ figures: { earlier: 3, added: 0, already_there: 1 } }),
    ]),
  });
  const refused = await tutorgauge.build('other', { transcripts: files }, { options: { tutors: ['Thaddeus'] } });
  expect(refused.failure?.message).toMatch(/^notes\.csv.*\nempty\.txt.*\n--skip-bad-files/);
});
