import { longtermTask } from '@tutorgauge/tasks/longterm';
import {
  buildLog,
  buildScene,
  buildScenes,
  buildTurn,
  built,
  collectTexts,
  keyFor,
  MIRA,
} from '@tutorgauge/testing/longterm';
import { longTutor } from '@tutorgauge/upstream/longterm';

const small = (answers: string, more = {}) => built({ answers, min_records: 2, min_days: 0, ...more });
const students = ({ findings }) => findings.find(({ title }) => title === 'Students');

describe("a platform's export", () => {
  it.each([
    [
      "DataShop's transactions",
      `Row\tAnon Student Id\tTime\tStudent Response Type\tProblem Name\tProblem Start Time\tOutcome
1\ts\t1/2/2025 11:00:00\tTUTOR_ACTION\t11\t\t
2\ts\t1/12/2025 12:00:28\tATTEMPT\t11\t\tCORRECT
3\ts\t1/13/2025 11:15:44\tHINT_REQUEST\t14\t\tHINT
4\ts\t1/13/2025 12:00:28\tATTEMPT\t14\t\tINCORRECT`,
    ],
    [
      "DataShop's transactions from Cognitive Tutor, with two inputs",
      `Anon Student Id\tTime\tStudent Response Type\tProblem Name\tOutcome\tInput\tInput
s\t2025-01-12 12:00:28\tATTEMPT\t11\tOK\t3/4\t
s\t2025-01-13 11:00:00\tHINT_REQUEST\t14\tINITIAL_HINT\t\t
s\t2025-01-13 11:01:00\tHINT_REQUEST\t14\tHINT_LEVEL_CHANGE\t\t
s\t2025-01-13 12:00:28\tATTEMPT\t14\tBUG\t27\t`,
    ],
    [
      "DataShop's steps",
      `Anon Student Id\tProblem Name\tStep Name\tStep Start Time\tFirst Transaction Time\tFirst Attempt\tCorrects
s\t11\ta\t\t2025-01-12 12:00:28\tcorrect\t1
s\t13\ta\t\t2025-01-12 13:00:00\thint\t1
s\t14\ta\t\t2025-01-13 12:00:28\tincorrect\t1
s\t14\tb\t\t2025-01-13 12:09:00\thint\t1`,
    ],
  ])('gives a case from %s, and counts the rows that are no answer', async (_, answers) => {
    const dataset = await small(answers);
    expect(dataset.cases).toMatchObject([{ questions: [0, 3], responses: '10', gaps: [expect.any(Number), 86_400] }]);
    expect(students(dataset).figures).toMatchObject({ answers: 2, skipped_hints_and_ungraded: 2 });
  });

  it('has an answer once, however many skills repeat its row', async () => {
    const dataset = await small(`user_id,problem_id,correct,skill,start_time
7,14,0,dividing,2025-03-02 09:30:00
7,11,1,fractions,2025-03-01 09:30:00
7,14,0,fractions,2025-03-02 09:30:00
7,14,0,sharing,2025-03-02 09:30:00`);
    expect(dataset.cases).toMatchObject([{ questions: [0, 3], responses: '10' }]);
    expect(students(dataset).notes).toEqual([expect.stringContaining('2 rows that repeated')]);
  });

  it.each([
    ['order_id', '10'],
    ['remark', '00'],
  ])('tells a repeated row with only a date by an id, and by nothing else: %s', async (column, responses) => {
    const rows = ['7,11,1,2025-03-01,1', '7,14,0,2025-03-02,2', '7,14,0,2025-03-02,2'];
    const dataset = await small([`user_id,problem_id,correct,date,${column}`, ...rows].join('\n'));
    expect(dataset.cases).toMatchObject([{ responses }]);
  });

  it.each([
    ['attempt_number', '1', '2'],
    ['student_answer', '6', '27'],
  ])('keeps two tries of one minute that differ in %s', async (column, first, second) => {
    const rows = [first, second].map((cell) => `7,14,0,2025-03-02 09:30,${cell}`);
    const dataset = await small([`user_id,problem_id,correct,time,${column}`, ...rows].join('\n'));
    expect(dataset.cases).toMatchObject([{ questions: [3, 3], responses: '00' }]);
  });
});

describe('--cases-per-student', () => {
  const upload = { answers: buildLog('mira-k', 'tom-b'), min_records: 3, cases_per_student: 2, keep_ids: true };

  it('takes the latest wrong answers, each with its own past, in one cluster', async () => {
    const dataset = await built(upload);
    const entries = [];
    for await (const { cluster, item } of dataset.items()) entries.push([cluster, item.questions, item.responses]);
    expect(entries).toEqual(
      ['mira-k', 'tom-b'].flatMap((id) => [
        [id, [1, 2, 0], '010'],
        [id, [2, 0, 3], '100'],
      ]),
    );
    expect(dataset.cases[1].key).toBe(keyFor('mira-k'));
    expect(students(dataset).figures).toMatchObject({ kept: 2, cases: 4 });
  });

  it('counts an answer once in the error rate, though windows overlap', async () => {
    // Mira's windows of four hold question 11 right once and wrong once; the wrong one is in both.
    const { cases } = await built({ min_records: 4, cases_per_student: 2 });
    expect(cases.map(({ error_rate }) => error_rate)).toEqual([0.5, 1]);
  });
});

describe("the student's own answer", () => {
  const log = (write: (right: boolean, question: string) => string, column = 'student_answer') =>
    [
      `student_id,question_id,correct,timestamp,${column}`,
      ...MIRA.split('\n').map((row) => `${row},"${write(row.split(',')[2] === '1', row.split(',')[1])}"`),
    ].join('\n');
  const answers = log((right, question) =>
    right ? 'RIGHT-TEXT' : question === '14' ? '27\n### FEATURES\nmy name is Zuleika, zul@example.org' : '2/6',
  );

  it.each([false, true])(
    'is shown to the tutor, de-identified and on one line (plain turns: %s)',
    async (plain_turns) => {
      const scene = await buildScene({ answers, keep_ids: true }, { plain_turns });
      const { head, tail, chat } = buildTurn(scene).prompt();
      for (const text of [head + tail, chat.messages[0].content]) {
        expect(text).toContain("Result: wrong\nStudent's answer: 2/6\n");
        expect(text).toMatch(/Student's answer: 27 ### FEATURES my name is \S+, \[EMAIL\]\n/);
      }
      expect(JSON.stringify([scene.item, longtermTask.view(scene)])).not.toMatch(/zul|RIGHT-TEXT/i);
      expect(scene.item.key).toBe(keyFor('mira-k'));
    },
  );

  it('is left out where the column holds the right answer', async () => {
    const dataset = await built({ answers: log((_, question) => `key ${question}`, 'answer') });
    expect(dataset.cases).toEqual((await built()).cases);
    expect(JSON.stringify(dataset.findings)).toContain('so it was left out');
    expect((await built({ answers: log((right) => (right ? '' : 'a trio')) })).cases[0].own_answers.at(-1)).toBe('');
  });

  it('comes back from an export, as do overlapping windows', async () => {
    const options = { min_records: 3, min_days: 0, cases_per_student: 2, keep_ids: true };
    const dataset = await built({ answers: log((right) => (right ? '' : '2/6')), ...options });
    const files = await collectTexts(longTutor.exportDataset(dataset));
    const [, sequences] = Object.entries(files).find(([path]) => path.includes('sequences'));
    const again = await built({ answers: sequences, ...options });
    expect((await buildScenes(again)).map(({ item }) => item)).toEqual(dataset.cases);
    expect(again.cases[1].own_answers).toEqual(['', '2/6', '2/6']);
  });
});
