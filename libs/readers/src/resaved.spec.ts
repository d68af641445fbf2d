import { fileOfText } from '@tutorgauge/domain';
import { readTranscripts } from './index';
import { all } from './samples.fixture';

const read = (name: string, text: string) =>
  all(readTranscripts([fileOfText(name, text)], { tutors: ['SPEAKER_00', 'Ana Ruiz'] }));
const said = ({ transcript }) => transcript.turns.map(({ role, start_seconds, text }) => [role, start_seconds, text]);

describe("a spreadsheet's serial days", () => {
  // 46023 is 1 January 2026, and 0.0125 of a day is 18 minutes.
  test.each(['created_at', 'timestamp'])('give the date, the order and the gaps under %s', async (header) => {
    const [lesson] = await read('a.csv', `role,text,${header}\ntutor,Why?,46023.5125\nstudent,48,46023.5`);
    expect(lesson.startedAt).toBe('2026-01-01T12:00:00.000Z');
    expect(said(lesson)).toEqual([
      ['Student', 0, '48'],
      ['Tutor', 1080, 'Why?'],
    ]);
  });

  test('give a day alone', async () => {
    const [lesson] = await read('a.csv', 'date,input,output\n46023,48,Why?');
    expect([lesson.startedAt, lesson.transcript.turns[0].start_seconds]).toEqual(['2026-01-01T00:00:00.000Z', null]);
  });

  test('are not mistaken for seconds since midnight', async () => {
    const [lesson] = await read('a.csv', 'role,text,time\nstudent,48,46023.5\ntutor,Why?,46030');
    expect([lesson.startedAt, lesson.transcript.turns[1].start_seconds]).toEqual([null, 46_030]);
  });
});

test.each([
  ['a.txt', '[0.50s - 3.20s] SPEAKER_00: Ready?\n[3.40s - 6.10s] SPEAKER_01: Yes: go'],
  ['a.txt', '\u001b[32m[0:00.5] Tutor:\u001b[0m Ready?\0\n\u001b[1;34m[0:03.4] Student:\u001b[0m Yes: go'],
  ['a.csv', 'start,end,text\n0.5,3,[SPEAKER_00]: Ready?\n3.4,6,[SPEAKER_01]: Yes: go'],
  ['a.csv', 'session_id,start,text\n7,0.5,Tutor: Ready?\n7,3.4,Student: Yes: go'],
])('finds the speaker before the words in %s: %j', async (name, text) => {
  expect((await read(name, text)).map(said)).toEqual([
    [
      ['Tutor', 0.5, 'Ready?'],
      ['Student', 3.4, 'Yes: go'],
    ],
  ]);
});

test("does not take a segment's first word for a speaker", async () => {
  const segments = [
    { start: 1, end: 2, speaker: 'SPEAKER_00', text: 'Look.' },
    { start: 2, end: 3, text: 'So: why?' },
  ];
  expect((await read('a.json', JSON.stringify({ segments }))).map(said)).toEqual([[['Tutor', 1, 'Look. So: why?']]]);
});

test('does not say that a table has no speakers when their column has an unknown name', async () => {
  await expect(read('a.csv', 'start,end,voice,text\n1,2,Tutor,Why?')).rejects.toThrow('Rename the one that holds them');
});

test("leaves out WhatsApp's notice when its time is padded", async () => {
  const text = '13/02/2026,  9:01 - Ana Ruiz: Why?\n13/02/2026,  9:02 - Bo: 48\n13/02/2026,  9:03 - Bo left';
  expect(said((await read('a.txt', text))[0])).toEqual([
    ['Tutor', 0, 'Why?'],
    ['Student', 60, '48'],
  ]);
});

describe('an id', () => {
  test('is the same student after pandas wrote it as a fraction', async () => {
    const [{ transcript }] = await read('a.csv', 'student_id,role,text\n11.0,student,48');
    expect(transcript.session.student_id).toBe('11');
  });

  test("is refused when a group's second student has a NUL in it", async () => {
    const table = 'student_id,role,text\na,student,48\nb\0c,student,42';
    await expect(read('a.csv', table)).rejects.toThrow('a NUL character in the student_id');
  });

  test.each(['conversation_id', 'student_id'])('is refused when a spreadsheet has rounded the %s', async (header) => {
    await expect(read('a.csv', `${header},role,text\n1.23457E+11,student,48`)).rejects.toThrow('has rounded');
  });
});
