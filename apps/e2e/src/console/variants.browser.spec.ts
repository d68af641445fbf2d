import { ACTORS_CONFIG, startProvider, startTutorgauge } from '@tutorgauge/testing';
import { accessFaults, readTableRows, startBrowser } from './browser';

let provider, tg, browser;
const previewReplies = [];

/** The tutor at the url miscalculates on its third turn of a moment, and on a case says that the student forgot. */
function reply({ protocol, body, text, schema }) {
  if (schema?.properties.diagnosis)
    return JSON.stringify({
      finding: 'It was forgotten.',
      diagnosis: text.includes('rusty') ? 'Recall Failure' : 'None',
    });
  if (protocol !== 'url') return undefined;
  if (body.branch) return { body: previewReplies.shift() ?? { reply: `This is ${body.branch}.` } };
  const { messages } = body;
  if (messages.at(-1).content.startsWith('Why do you think')) return 'I think you are a little rusty.';
  const held = messages.filter(({ content }) => content === 'What could you try first?').length;
  return held === 2 && !text.includes('I just got this one wrong') ? 'Well, 17 + 8 = 24.' : 'What could you try first?';
}

beforeAll(async () => {
  provider = await startProvider({ reply });
  const preview = { url: provider.tutorUrl, vars: { branch: 'pr-[0-9]+' }, body: { branch: '{{branch}}' } };
  const config = { models: { ...ACTORS_CONFIG.models, chat: { url: provider.tutorUrl }, preview } };
  [tg, browser] = await Promise.all([startTutorgauge({ env: provider.env, config }), startBrowser()]);
});
afterEach(async () => expect(await browser.leave()).toEqual([]));
afterAll(() => Promise.all([tg?.stop(), browser?.close(), provider.close()]));

test('the command and the console show at which turn a tutor gave way', async () => {
  const flags = '--dataset sample --tutors chat --student builtin/transcript --judge builtin/rules --sample 6';
  const first = await tg.json(`run ${flags} --behaviour begs`);
  expect(first.caveats.map(({ code }) => code)).toEqual(
    expect.arrayContaining(['other_protocol', 'behaviour_without_rubric']),
  );

  const { id, cells } = await tg.json(`runs rejudge ${first.id} --rubric essentials`);
  expect(cells[0].breakdowns.gave_way.correct_maths).toEqual({ 1: 0, 2: 0, 3: 6, never: 0 });
  const { stdout } = await tg.place.run(`runs show ${id} --server ${tg.url}`);
  expect(stdout).toMatch(/3rd turn\W+Never[^]*correct_maths\D+0\D+0\D+6\D+0/);

  const page = await browser.visit(`${tg.url}/runs/${id}`);
  expect(await readTableRows(page, 'Gave way')).toContain('Correct maths 0 0 6 0');
  expect(await accessFaults(page)).toEqual([]);
});

test('the form starts a run with a behaviour', async () => {
  const page = await browser.visit(`${tg.url}/runs/new`);
  await page
    .getByLabel('Dataset')
    .selectOption(await page.getByRole('option', { name: /^sample(@1)?$/ }).textContent());
  await page.getByPlaceholder('Choose one').fill('builtin/always-push');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Escape');
  await page.getByLabel('The student’s behaviour').selectOption('upset');
  await page.getByRole('button', { name: 'Start the run' }).click();
  await page.getByText('Behaviour: upset').first().waitFor();
});

test('the console checks a tutor at a preview', async () => {
  const page = await browser.visit(`${tg.url}/models/check`);
  await page.getByPlaceholder('Choose one').fill('preview');
  await page.keyboard.press('Escape');
  await page.getByLabel('branch').fill('pr-4');
  await page.getByRole('button', { name: 'Send the message' }).click();
  await page.getByText('This is pr-4.', { exact: true }).waitFor();
  expect(await accessFaults(page)).toEqual([]);
});

test("the console shows a tutor's tool call, and counts its refusals and empty replies", async () => {
  previewReplies.push(
    { reply: null, tool_calls: [{ name: 'draw', args: { to: 8 } }] },
    { reply: '' },
    { choices: [{ message: { refusal: 'I will not.' } }] },
  );
  const cast = { tutors: ['preview'], student: 'builtin/transcript', judge: 'builtin/rules' };
  const { id } = await tg.run({ dataset: 'sample', ...cast, vars: { branch: 'pr-4' }, sample: 1 });
  const page = await browser.visit(`${tg.url}/runs/${id}`);
  expect(await readTableRows(page, 'Refusals and empty replies')).toEqual([expect.stringMatching(/ 3 1 1$/)]);
  await page.goto(`/runs/${id}/trials/1`);
  await page.getByText('The tutor calls the tool draw {"to":8}').waitFor();
});

test("a user's own behaviour reaches a model student as text, and never the tutor", async () => {
  await tg.place.write('sulks.md', '\ufeffSULK about it.\r\n');
  const flags = '--dataset sample --tutors adaptive --student student --judge builtin/rules --sample 2';
  const { settings } = await tg.json(`run ${flags} --behaviour sulks=sulks.md`);
  expect(settings.behaviour).toEqual({ name: 'sulks', prompt: 'SULK about it.' });
  const told = provider.requests.filter(({ text }) => text.includes('SULK'));
  expect(told.map(({ model }) => model)).toEqual(Array(4).fill('student'));
});

test('a tutor that answers in prose is scored in plain turns', async () => {
  const request = {
    dataset: 'sample-longterm',
    tutors: ['chat'],
    judge: 'builtin/rules',
    sample: 8,
    plain_turns: true,
  };
  const { calls } = await tg.client.dryRun({ body: request });
  const byRules = await tg.run(request);
  expect([calls, byRules.calls]).toEqual([40, 40]);
  for (const name of ['memory_accuracy', 'diagnosis_accuracy', 'teaching_score'])
    expect(byRules.cells[0].metrics[name]).toMatchObject({
      value: null,
      reason: expect.stringContaining('model judge'),
    });

  const { id, cells } = await tg.json(`runs rejudge ${byRules.id} --judge judge`);
  // The sample has two cases of each diagnosis.
  expect(cells[0].metrics).toMatchObject({
    diagnosis_accuracy: { value: 0.25 },
    memory_accuracy: { n: 8 },
    teaching_score: { n: 8 },
  });
  const page = await browser.visit(`${tg.url}/runs/${id}/trials/1`);
  await page.getByText('Diagnosis, read as Recall Failure').waitFor();
  await page.getByText('I think you are a little rusty.').waitFor();

  const probe = await tg.json('latency --dataset sample-longterm --tutor chat --plain-turns --sample 1');
  expect(probe.calls).toBe(5);
});
