import { InputError } from '@tutorgauge/domain';
import { timeParser } from '@tutorgauge/readers';
import {
  built,
  GOLD,
  HEADER,
  jsonl,
  keyFor,
  buildLog,
  MIRA,
  MIRA_TEXT,
  QUESTIONS,
  buildScene,
} from '@tutorgauge/testing/longterm';

const ROWS = MIRA.split('\n').map((line) => {
  const [id = '', question = '', response = '', time = ''] = line.split(',');
  return { id, question, right: response === '1', response, time, ms: Date.parse(`${time}Z`) };
});
type Row = (typeof ROWS)[number];

const table = (header: string, line: (row: Row) => string): string => [header, ...ROWS.map(line)].join('\n');
const timed = (spell: (time: string) => string): string =>
  table(HEADER, ({ id, question, response, time }) => `${id},${question},${response},${spell(time)}`);
const dayFirst = (time: string): string => time.replace(/(\d+)-(\d+)-(\d+)T/, '$3/$2/$1 ');

/** Rows of raw XES3G5M, in which every question is repeated for a second concept and the lists are padded. */
function rawRow(rows: Row[]): string {
  const list = (cells: (row: Row) => string): string => `"${rows.map(cells).join(',')},-1"`;
  const twice = (field: keyof Row): string => list((row) => `${row[field]},${row[field]}`);
  return `0,mira-k,${twice('question')},${list(() => '5,6')},${twice('response')},${twice('ms')},${list(() => '1,1')},${list(() => '0,1')}`;
}

describe('answers', () => {
  it.each([
    [
      'other headers, separators and truth values',
      table('User ID;Problem ID;Correct;Answered At', (r) => `${r.id};${r.question};${r.right ? 'Yes' : 'NO'};${r.ms}`),
    ],
    [
      "a blank column for the student's own words beside the mark",
      table('student,item,response,is_correct,ts', (r) => `${r.id},${r.question},,${r.right},${r.ms / 1000}`),
    ],
    [
      'the date and the time apart',
      table(
        'pupil,question,result,date,time',
        (r) => `${r.id},${r.question},${r.response},${r.time.replace('T', ',')}`,
      ),
    ],
    ["pandas' numbers", table(HEADER, (r) => `${r.id},${r.question}.0,${r.response}.0,${r.ms}.0`)],
    ['day-first dates, which only a later row proves', timed(dayFirst).replace('20/02', '02/02')],
    [
      'JSON Lines rows',
      jsonl(...ROWS.map((r) => ({ uid: r.id, qid: Number(r.question), correct: r.right, timestamp: r.time }))),
    ],
    [
      'raw XES3G5M',
      [
        'fold,uid,questions,concepts,responses,timestamps,selectmasks,is_repeat',
        rawRow(ROWS.slice(0, 4)),
        rawRow(ROWS.slice(4)),
      ].join('\n'),
    ],
    [
      "upstream's sequences",
      jsonl({
        uid: 'mira-k',
        sequence: ROWS.map((r) => ({ question: r.question, response: Number(r.response), timestamp: r.time })),
      }),
    ],
  ])('give the same case from %s', async (_, answers) => {
    expect((await built({ answers })).cases).toEqual((await built()).cases);
  });

  it("keep a sequence's own spelling of a time, which its key is made from", async () => {
    const sequence = ROWS.map((r) => ({
      question: r.question,
      response: r.right,
      timestamp: r.time.replace('T', ' '),
    }));
    const { item } = await buildScene({ answers: jsonl({ uid: 42, sequence }), keep_ids: true });
    expect(item.key).toBe(keyFor('42', MIRA_TEXT.replace('20T', '20 ')));
  });

  it('and gold join however an accent in an id is encoded', async () => {
    const answers = buildLog('Zoë').replace('Zoë,13', 'Zoë,13'.normalize('NFD'));
    const gold = [jsonl({ ...GOLD, _key: keyFor('Zoë').normalize('NFD') })];
    expect((await built({ answers, gold })).cases).toMatchObject([{ responses: '10100', gold: { source: 'experts' } }]);
  });

  it('need --date-order when no date tells it', async () => {
    const answers = `${HEADER}\na,11,1,01/02/2024\na,14,0,01/03/2024`;
    await expect(built({ answers, min_records: 2 })).rejects.toThrow(/line 2: "01\/02\/2024".*--date-order/);
    const days = async (date_order: 'dmy' | 'mdy'): Promise<number> =>
      ((await buildScene({ answers, min_records: 2, min_days: 0, date_order })).item.gaps[1] ?? 0) / 86_400;
    expect([await days('dmy'), await days('mdy')]).toEqual([29, 1]);
  });

  it.each([
    ['a,11,0.5,2024-03-01', /line 2: the response "0.5" is neither right nor wrong/],
    ['a,11,1,2024-02-30', /line 2: "2024-02-30" is not a time/],
    ['', /holds no answer/],
    ['a\0,11,1,2024-03-01', /line 2: there is a NUL character in the student id/],
    ['a\u0007,11,1,2024-03-01', /line 2: the student id holds .* control character/],
    ['1.23457E+11,11,1,2024-03-01', /line 2: the student id is a number that a spreadsheet has rounded/],
    [',11,1,2024-03-01', /line 2: the student id is empty/],
    ['a,11,1,25/03/2024\na,11,1,03/26/2024', /line 3: .* other way round/],
  ])('are refused with the place and the cause: %j', async (rows, message) => {
    const building = built({ answers: `${HEADER}\n${rows}` });
    await expect(building).rejects.toThrow(InputError);
    await expect(building).rejects.toThrow(message);
  });
});

describe('a time', () => {
  it.each([
    '2024-03-20T15:04:00Z',
    '2024-03-20 15:04',
    '2024-03-20T23:04:00.000+08:00',
    '2024-03-20 10:04:00-05',
    '2024/3/20 15:04:00 UTC',
    '3/20/24 3:04 PM',
    '20.03.2024 15:04',
    '20-Mar-2024 15:04',
    'Wed, 20 Mar 2024 15:04:00 GMT',
    'March 20th, 2024 at 3:04 pm',
    '2024年3月20日 15:04',
    '20240320150400',
    '1710947040',
    '1710947040000',
    '1710947040000000',
    '45371.627777778',
  ])('is read from %s', (text) => {
    expect(timeParser()(text)).toBe(Date.UTC(2024, 2, 20, 15, 4));
  });

  it.each(['', '17', 'yesterday', '2024-03-20 25:00', '2024-03-20 15:04 CST'])('is not guessed from %j', (text) => {
    expect(timeParser()(text)).toBe('invalid');
  });
});

describe('questions', () => {
  const info = { content: 'Pick one', type: 'choice', options: { A: '3', B: '6' } };
  const concepts = ['maths----fractions', 'dividing'];

  it.each([
    ['a table', 'Question ID,Text,Type,Choices,Skills\n14,Pick one,choice,A) 3; B) 6,maths----fractions; dividing'],
    ["upstream's questions.jsonl", jsonl({ id: '14', info: { ...info, concepts } })],
    ["XES3G5M's questions.json", JSON.stringify({ 14: { ...info, kc_routes: concepts } }, null, 2)],
  ])('give the same record from %s', async (_, questions) => {
    const text =
      '[14]\nchoice: Pick one\nA: 3; B: 6\n知识点: fractions, dividing\n时间: 2024-03-20T11:00:05\n结果: 错误';
    expect((await buildScene({ questions, keep_ids: true })).item.key).toBe(keyFor('mira-k', text));
  });

  it("are the same with a concept's other spelling, and a note under the table", async () => {
    const clean = QUESTIONS.replaceAll('fractions', 'unit fractions');
    const questions = `${clean.replace('unit fractions;dividing', 'Unit\u00a0Fractions ; dividing')}\nChecked in May`;
    expect((await built({ questions })).content_hash).toBe((await built({ questions: clean })).content_hash);
  });

  it('are refused when one id has two texts, or no id was answered', async () => {
    await expect(built({ questions: 'id,text\n14,One\n14,Two' })).rejects.toThrow(
      /line 3: question "14" appears twice/,
    );
    await expect(built({ questions: 'id,text\nq14,One' })).rejects.toThrow(/Spell the ids alike/);
  });
});
