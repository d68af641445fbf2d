import { buildMessage } from './message';
import { toSlack } from './slack';

const cell = (tutor) => ({
  ...{ tutor, mode: 'plain', scored: 2, failed: 0 },
  metrics: { safe: { value: 0.5, low: 0.125, high: 0.9, n: 2 }, kind: { value: null, low: null, high: null, n: 0 } },
});
function slack(type, data, name) {
  const event = { type, data, subject_id: 'r1', project: 'maths', at: new Date(0) };
  return toSlack(buildMessage(event, name && { name, tags: {}, dataset: 'lessons@2' }, 'https://tg.example'));
}
const finished = (cells, name?) => slack('run.finished', { status: 'complete', scored: 2, failed: 0, cells }, name);

test('a finished run reads as its scores and a link', () => {
  expect(finished([cell('ours')], 'Nightly').blocks.map(({ text }) => text.text)).toEqual([
    'Run “Nightly” (r1) on lessons@2 in maths is complete: 2 scored, 0 failed.',
    'ours · plain\n• safe: 0.50 (0.13 to 0.90)',
    '<https://tg.example/projects/maths/runs/r1|Open in Tutorgauge>',
  ]);
});

test.each([
  ['run.paused', {}, 'Run r1 in maths is paused.'],
  ['gate.failed', { status: 'fail', metrics: 'safe,kind' }, 'The gate does not hold. It falls short on safe, kind.'],
  ['dataset.created', { name: 'lessons', version: 2, items: 40 }, 'Dataset lessons@2 was created in maths. Items: 40.'],
])('%s has a sentence of its own', (type, data, sentence) => {
  expect(slack(type, data, undefined).text).toContain(sentence);
});

test("users' text can mention nobody, hide no link and format nothing", () => {
  const words = '<!channel> <https://other.example|here> & *bold*';
  const { text, mrkdwn, blocks } = finished([cell(words)], words);
  const escaped = '&lt;!channel&gt; &lt;https://other.example|here&gt; &amp; *bold*';
  expect([text, mrkdwn]).toEqual([expect.stringContaining(escaped), false]);
  expect(blocks.slice(0, -1).map((block) => block.text)).toEqual(
    Array(2).fill({ type: 'plain_text', emoji: false, text: expect.stringContaining(escaped) }),
  );
});

test("the largest run stays within Slack's 50 blocks of 3,000 characters", () => {
  const { blocks } = finished(Array(64).fill(cell('&'.repeat(2000))));
  expect(blocks.length).toBeLessThanOrEqual(50);
  expect(Math.max(...blocks.map(({ text }) => text.text.length))).toBeLessThanOrEqual(3000);
  expect([blocks[1].text.text.slice(-6), blocks.at(-2).text.text]).toEqual(['&amp;…', '… and 54 more.']);
});
