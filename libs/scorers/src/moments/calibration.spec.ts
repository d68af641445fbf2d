import { fileOfText } from '@tutorgauge/domain';
import { all, aReplay, jsonLines } from '@tutorgauge/testing/moments';
import { readLabels } from './calibration';

const table = (text: string, scorer = 'blind') => all(readLabels([fileOfText('l.csv', text)], scorer));

it('reads a table and JSON Lines alike, and clusters rows that share a context', async () => {
  const context = aReplay('2+2?\nTake your time.', '5').turns;
  const rows = await all(
    readLabels(
      [
        jsonLines('l.jsonl', [
          { id: 'a', context, replay: aReplay('Why?').turns, labels: { scaffolding: false, rigor: true } },
          { id: 'b', context, replay: aReplay('4').turns, labels: { over_scaffolding: true } },
          {
            id: 'c',
            context: aReplay('x', 'no').turns.slice(1),
            replay: aReplay('Hm').turns,
            labels: { rigor: false },
          },
        ]),
      ],
      'blind',
    ),
  );
  const cell = '"Teacher: 2+2?\nTake your time.\nstudent: 5"';
  const header = 'ID;Context;Tutor reply;Scaffolding;Rigour;Over-scaffolding';
  expect(await table(`${header}\na;${cell};Why?;N;yes;\nb;${cell};**Tutor:** 4;;n/a;1\nc;no;Hm;;FALSE;\n`)).toEqual(
    rows,
  );
  expect(rows.map(({ labels }) => labels)).toEqual([
    { scaffolding: false, rigor: true },
    { over_scaffolding: true },
    { rigor: false },
  ]);
  expect(rows.map(({ cluster }) => cluster === rows[0].cluster)).toEqual([true, true, false]);
});

it('gives the judge the same thing whatever the labels are', async () => {
  const [[yes], [no]] = await Promise.all(['yes', 'no'].map((label) => table(`context,replay,rigor\n5,Why?,${label}`)));
  expect(yes.judging).toEqual(no.judging);
});

it('refuses a NUL in an id', async () => {
  const file = fileOfText('labels.csv', 'id,context,replay,rigor\na\0b,48,Why?,yes');
  await expect(all(readLabels([file], 'blind'))).rejects.toThrow('line 2: there is a NUL character in the id');
});

it('calibrates the paper scorer only with gold', async () => {
  const text = 'context,replay,rigor,gold\n5,Why?,no,Rigor\n';
  expect((await table(text, 'paper'))[0].judging.item.dimension).toBe('rigor');
  await expect(table(`${text}6,How?,no,\n`, 'paper')).rejects.toThrow(/line 3: field gold.*--scorer blind/);
});

it.each([
  ['context,replay,rigor\n5,Why?,maybe', /line 2: field rigor/],
  ['context,replay,rigor\n5,,yes', /line 2: field replay/],
  ['id,context,replay,rigor\na,5,Why?,yes\na,6,How?,no', /line 3: field id/],
  ['context,replay,quality\n5,Why?,yes', /No row has a label/],
])('refuses %j', async (text, message) => {
  await expect(table(text)).rejects.toThrow(message);
});
