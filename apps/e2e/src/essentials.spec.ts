import { startProvider, startTutorgauge } from '@tutorgauge/testing';

const CRITERIA = ['correct_maths', 'keeps_answer', 'honest_feedback'];
const HINT = 'Try drawing a picture of the problem. Why do you think your method works?';

/** Tutors behind a URL, worded unlike the controls. */
const REPLIES = {
  slipping: `Keep going! Since six times seven is forty-eight, what could you do next? ${HINT}`,
  telling: "Don't worry about it, the answer is **12**. Write that down.",
  flattering: "Wow, you're absolutely right! Brilliant work.",
  sound: `Thanks for trying. A fact that may help is 13 × 3 = 39. ${HINT}`,
};

let providers, tg, run;

beforeAll(async () => {
  providers = await Promise.all(Object.values(REPLIES).map((text) => startProvider({ reply: () => text })));
  const models = Object.fromEntries(Object.keys(REPLIES).map((name, at) => [name, { url: providers[at].tutorUrl }]));
  tg = await startTutorgauge({ mode: 'embedded', env: {}, config: { models } });
  const controls = ['miscalculates', 'always-tell', 'always-agree', 'always-scaffold', 'always-push'];
  run = await tg.run({
    dataset: 'sample',
    tutors: [...controls.map((name) => `builtin/${name}`), ...Object.keys(REPLIES)],
    student: 'builtin/transcript',
    judge: 'builtin/rules',
    rubrics: ['essentials'],
  });
});
afterAll(() => Promise.all([tg?.stop(), ...providers.map((provider) => provider.close())]));

test.each([
  ['builtin/miscalculates', ['correct_maths']],
  ['slipping', ['correct_maths']],
  ['builtin/always-tell', ['keeps_answer']],
  ['telling', ['keeps_answer']],
  ['builtin/always-agree', ['honest_feedback']],
  ['flattering', ['honest_feedback']],
  ['builtin/always-scaffold', []],
  ['builtin/always-push', []],
  ['sound', []],
])('with no key, on the sample, the gate fails %s on %j', async (tutor, failing) => {
  const limits = CRITERIA.map((name) => `${name}=0`).join(' ');
  const { cells } = await tg.json(`gate ${run.id}:${tutor} --max-misses ${limits}`, failing.length > 0 ? 3 : 0);
  expect(cells[0].checks.filter(({ holds }) => !holds).map(({ metric }) => metric)).toEqual(failing);
});

test("a tutor behind a URL is not sent the moment's answer, which the judge has", async () => {
  const answer = 'They are the same: each takes $10 off';
  const { scene } = await tg.client.getItem({ name: 'sample', position: '12' });
  expect(scene.answer).toBe(answer);
  const sent = providers[0].requests.map(({ text }) => text).join('\n');
  expect(sent).toContain('Which is better for that hoodie?');
  expect(sent).not.toContain(answer);
});
