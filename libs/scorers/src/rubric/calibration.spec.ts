import { fileOfText } from '@tutorgauge/domain';
import { all } from '@tutorgauge/testing/moments';
import { resolveRubric } from '.';
import { readRubricLabels } from './calibration';

const read = (text, rubric) => all(readRubricLabels([fileOfText('labels', text)], resolveRubric(rubric, 'ours')));
const withLevels = (levels) => `name: ours\ncriteria:\n  kind: { ask: Kind?, levels: [${levels}] }`;

it("takes from one file each rubric's own labels and rows, with the answer", async () => {
  const rows = [
    { context: '48', replay: 'Why?', answer: 42, labels: { actionable: 'partly', keeps_answer: true } },
    { context: '48', replay: 'Hm.', labels: { encouraging: false, rigor: true } },
  ];
  const text = rows.map((row) => JSON.stringify(row)).join('\n');
  expect(await read(text, 'essentials')).toMatchObject([
    { labels: { keeps_answer: 'yes' }, judging: { conversation: { answer: '42' } } },
  ]);
  expect((await read(text, 'mrbench')).map(({ labels }) => labels)).toEqual([
    { actionable: 'partly' },
    { encouraging: 'no' },
  ]);
});

it.each([
  ['no, partly, yes', 'Partly', 'partly'],
  ['no, partly, yes', 'TRUE', 'yes'],
  ['cold, fair, warm', 'true', 'warm'],
  ['cold, fair, warm', 'false', 'cold'],
  ['yes, no', 'true', 'yes'],
  ['1, 2, 3', '1', '1'],
  ['1, 2, 3', '2.0', '2'],
  ['not_at_all, very', 'Not at all', 'not_at_all'],
])('with the levels %s reads %s as %s', async (levels, cell, level) => {
  const [row] = await read(`Context;Reply;Kind\n48;Why?;${cell}`, withLevels(levels));
  expect(row.labels).toEqual({ kind: level });
});

it.each([
  ['no, yes', 'partly', /line 2: field kind: write one of no, yes/],
  ['1, 2, 3', '0', /line 2: field kind: write one of 1, 2, 3/],
  ['no, yes', 'n/a', /No row has a label. Add one under any of kind/],
])('with the levels %s refuses %s', async (levels, cell, message) => {
  await expect(read(`context,reply,kind\n48,Why?,${cell}`, withLevels(levels))).rejects.toThrow(message);
});
