import { fileOfText, Transcript, type InputFile } from '@tutorgauge/domain';
import { isTranscriptFile, LIMITS, readTranscripts } from './index';
import { all, fileOfBytes, createZip } from './samples.fixture';

async function read(files: InputFile[], tutors?: string[]): Promise<Transcript[]> {
  return (await all(readTranscripts(files, { tutors }))).map(({ transcript }) => Transcript.parse(transcript));
}
const one = async (name: string, text: string, tutors?: string[]) => (await read([fileOfText(name, text)], tutors))[0];
const said = ({ turns }: Transcript) => turns.map(({ role, speaker, text }) => [role, speaker, text]);

function docx(paragraphs: string[][], padding = ''): Promise<Buffer> {
  const body = paragraphs.map((lines) => `<w:p><w:r><w:t>${lines.join('</w:t><w:br/><w:t>')}</w:t></w:r></w:p>`);
  const namespace = 'http://schemas.openxmlformats.org/wordprocessingml/2006/main';
  return createZip({
    'word/document.xml': `<w:document xmlns:w="${namespace}"><w:body>${body.join('')}${padding}</w:body></w:document>`,
  });
}

const lesson = [
  ['Tutor', 'Ana Ruiz', 'Is x<y? Try 3:4.'],
  ['Student', 'Bo', '2'],
];

describe.each([
  [
    'Zoom VTT',
    'a.vtt',
    'WEBVTT\n\n1\n00:00:01.000 --> 00:00:02.000\nAna Ruiz: Is x<y?\n\n2\n00:00:02.000 --> 00:00:03.000\nTry 3:4.\n\n3\n00:01:05.000 --> 00:01:06.000\nBo: 2\n',
  ],
  [
    'Teams VTT',
    'a.vtt',
    'WEBVTT\n\n9f-1/7-0\n0:0:1.0 --> 0:0:3.250\n<v Ana Ruiz>Is x&lt;y?\nTry 3:4.</v>\n\nNOTE checked\n\n9f-1/8-0\n0:1:5.0 --> 0:1:6.0\n<v Bo>2</v>\n',
  ],
  [
    'SRT',
    'a.srt',
    '1\n00:00:01,000 --> 00:00:03,000\n<i>Ana Ruiz: Is x<y?</i>\nTry 3:4.\n\n2\n00:01:05,000 --> 00:01:06,000\nBo:\n2\n',
  ],
  [
    "Zoom's saved captions",
    'a.txt',
    '[Ana Ruiz] 00:00:01\nIs x<y?\n\n[Ana Ruiz] 00:00:02\nTry 3:4.\n\n[Bo] 00:01:05\n2\n',
  ],
  ['Zoom cloud chat', 'a.txt', '00:00:01\tAna Ruiz:\tIs x<y? Try 3:4.\n00:01:05\tBo:\t2\n'],
  [
    'Zoom local chat',
    'a.txt',
    '00:00:01\t From Ana Ruiz : Is x<y? Try 3:4.\n00:01:05\t From  Bo  to  Ana Ruiz(Privately) : 2\n',
  ],
  [
    'Zoom chat on two lines',
    'a.txt',
    '2024-03-01 00:00:01 From Ana Ruiz to Everyone:\n\tIs x<y? Try 3:4.\n\n2024-03-01 00:01:05 From Bo to Ana Ruiz (direct message):\n\t2\n',
  ],
  [
    'Otter',
    'a.txt',
    'Fractions\n\nAna Ruiz  0:01\nIs x<y? Try 3:4.\n\nBo  1:05  \n2\n\nTranscribed by https://otter.ai\n',
  ],
  ['timed text', 'a.txt', 'Date: 1 March\nAna Ruiz (0:01): Is x<y? Try 3:4.\nBo (1:05): 2'],
  ['a table', 'a.txt', '\tSpeaker\tSentence\tstart\n0\t Ana Ruiz \tIs x<y? Try 3:4.\t1\n\t\t\t\n1\tBo\t2\t01:05\n'],
])('%s', (_, name, text) => {
  test.each([
    ['as exported', Buffer.from(text)],
    ['as Windows saves it', Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le')],
  ])('gives the speakers, words and times %s', async (_, bytes) => {
    const [transcript] = await read([fileOfBytes(name, bytes, 7)], ['ANA RUIZ']);
    expect(said(transcript)).toEqual(lesson);
    expect(transcript.turns.map((turn) => turn.start_seconds)).toEqual([1, 65]);
  });
});

test.each([
  [
    'older',
    [
      ['0:0:1.0 --&gt; 0:0:3.0', 'Ana Ruiz', 'Is x&lt;y? Try 3:4.'],
      ['0:1:5.0 --&gt; 0:1:6.0', 'Bo', '2'],
    ],
  ],
  [
    'newer',
    [
      ['Maths'],
      ['March 1, 2024, 3:00PM'],
      ['Ana Ruiz started transcription'],
      ['Ana Ruiz   0:01', 'Is x&lt;y? Try 3:4.'],
      ['Bo   1:05', '2'],
      ['Ana Ruiz stopped transcription'],
    ],
  ],
])("reads Teams' %s Word layout", async (_, paragraphs) => {
  const [transcript] = await read([fileOfBytes('a.docx', await docx(paragraphs))], ['ana ruiz']);
  expect(said(transcript)).toEqual(lesson);
});

test('counts what a document unpacks to, whatever its zip declares', async () => {
  const bytes = await docx([], ' '.repeat(LIMITS.docxUnpackedBytes));
  bytes.writeUInt32LE(10, bytes.lastIndexOf('PK\x01\x02') + 24);
  await expect(read([fileOfBytes('a.docx', bytes)])).rejects.toThrow('unpacks to more than the limit');
});

test('keeps plain turns apart, with their further lines and the events between them', async () => {
  const text =
    'T: Look.\nT: Solve it.\nStep 1: halve\nSo we get: 4\n[PAUSE: 6 seconds]\nStudent 2: ok\n[SCREEN_UPDATE] A graph';
  const transcript = await one('a.txt', text);
  expect(said(transcript)).toEqual([
    ['Tutor', undefined, 'Look.'],
    ['Tutor', undefined, 'Solve it.\nStep 1: halve\nSo we get: 4'],
    ['Student', 'Student 2', 'ok'],
  ]);
  expect(transcript.enrichments).toMatchObject([
    { type: 'pause', label: '6 seconds', content: null, before_turn: 3 },
    { type: 'screen_update', label: null, content: 'A graph', before_turn: null },
  ]);
});

test("does not take a message's numbered steps or a student's own list for turns", async () => {
  const transcript = await one('a.txt', 'Tutor: Count them.\n1. Apples: 3\n2. Pears: 4\nx: 7\nStudent: 7\nTutor: Yes');
  expect(transcript.turns.map(({ text }) => text)).toEqual([
    'Count them.\n1. Apples: 3\n2. Pears: 4\nx: 7',
    '7',
    'Yes',
  ]);
});

test('reads pasted text without its no-break spaces and padding', async () => {
  const transcript = await one('a.txt', 'Student\u00a02:\u00a0two\u00a0thirds\0');
  expect(said(transcript)).toEqual([['Student', 'Student 2', 'two thirds']]);
});

test('makes everyone but the named tutor a student', async () => {
  const { turns } = await one('a.txt', 'Ana (she/her): hi\nT: hello\nJulia Child: hey', ['ana']);
  expect(turns.map(({ role }) => role)).toEqual(['Tutor', 'Student', 'Student']);
});

test('gathers interleaved rows, keeping their numbers, ids and events', async () => {
  const rows = 'b,8,S,four,u1\na,1,T,hi,u2\nb,7,T,[PAUSE: 2 seconds],u1\nb,7,T,2+2?,u1\na,2,T,ready?,u2';
  const [b, a] = await read([fileOfText('x.csv', `Conversation ID,turn,role,content,student_id\n${rows}`)]);
  expect(b.turns.map((turn) => [turn.turn_number, turn.text])).toEqual([
    [7, '2+2?'],
    [8, 'four'],
  ]);
  expect(b).toMatchObject({ transcript_id: 'b', session: { student_id: 'u1' }, enrichments: [{ before_turn: 7 }] });
  expect(a.turns.map(({ text }) => text)).toEqual(['hi', 'ready?']);
});

test('takes the role from its own column, and counts dated times from the first', async () => {
  const transcript = await one(
    'a.csv',
    'id,name,role,text,timestamp\n1,Ana,tutor,a,2024-03-01 23:59:50\n2,Bo,student,b,2024-03-02 00:00:05',
  );
  expect(transcript.turns).toMatchObject([
    { role: 'Tutor', speaker: 'Ana', start_seconds: 0 },
    { role: 'Student', speaker: 'Bo', start_seconds: 15 },
  ]);
});

test('keeps records of messages apart, even when they have no id', async () => {
  const messages = [
    { role: 'system', content: 'Be kind' },
    { role: 'user', content: 'a' },
    { role: 'assistant', content: 'b' },
  ];
  const lines = (records: object[]) =>
    fileOfText('x.jsonl', records.map((record) => JSON.stringify(record)).join('\n'));
  const named = await read([
    lines([
      { id: 'p', messages },
      { id: 'q', messages },
    ]),
  ]);
  expect(named.map(({ transcript_id, turns }) => [transcript_id, turns.length])).toEqual([
    ['p', 2],
    ['q', 2],
  ]);
  const unnamed = await read([lines([{ messages }, { messages }])]);
  expect(unnamed.map(({ transcript_id }) => transcript_id)).toEqual(['x', 'x/2']);
});

test("keeps a TutorMoments row's numbers, events and session", async () => {
  const times = { start_seconds: 1, end_seconds: 2 };
  const row = {
    transcript_id: 't',
    turns: [{ turn_number: 4, role: 'Student', text: ' hm ', ...times }],
    enrichments: [{ type: 'pause', before_turn: null, label: '6 seconds', content: null, ...times }],
    session: { session_id: 's', tutor_id: 'u', student_id: 'v', primary_language: 'en' },
  };
  expect(await one('a.jsonl', JSON.stringify({ ...row, batch: 1 }))).toEqual(row);
});

test('gives files with the same stem different ids', async () => {
  const files = ['z/mon/chat.txt', 'z/tue/chat.txt', 'z/solo.txt', 'b.txt', 'b.txt'].map((name) =>
    fileOfText(name, 'T: hi'),
  );
  const ids = (await read(files)).map(({ transcript_id }) => transcript_id);
  expect(ids).toEqual(['mon/chat', 'tue/chat', 'solo', 'b (4)', 'b (5)']);
});

test.each([
  ['an unknown tutor', 'b.txt', 'Ana: hi\nBo: hey', /b.txt: .*"Ana", "Bo".*--tutor SPEAKER/],
  [
    'captions without speakers',
    'b.vtt',
    'WEBVTT\n\n00:01.000 --> 00:02.000\nThe rule is: halve it',
    /b.vtt: .* export the transcript with speakers/,
  ],
  ['a damaged cue', 'b.srt', '1\n00:00:01,000 --> 00:00:02,000\nT: a\n\n2\n00:00:03,000 --> 0', /line 6: the times/],
  ['a row without a speaker', 'b.csv', 'speaker,text\nT,a\n,b', /line 3: this row has text but no speaker/],
  ['numbers that start again', 'b.csv', 'turn,speaker,text\n1,T,a\n2,S,b\n1,T,c', /line 4: turn 1 comes twice/],
  ['an id that is taken', 'b.csv', 'transcript_id,speaker,text\ngood,T,a', /"good" was already read from good.txt/],
  ['a table with no rows', 'b.csv', 'speaker,text\n', /b.csv: it holds no turns/],
  ['too many turns', 'b.txt', 'T: a\n'.repeat(LIMITS.turnsPerTranscript + 1), /limit of 100,000 turns/],
])('names the file with %s', async (_, name, text, message) => {
  await expect(read([fileOfText('good.txt', 'T: hi'), fileOfText(name, text)])).rejects.toThrow(message);
});

test('passes over what else a Zoom folder holds', () => {
  const names = [
    'a/video1.mp4',
    'a/.DS_Store',
    'a/._x.vtt',
    'a/~$notes.docx',
    'a/recording.conf',
    '../a/GMT1.transcript.VTT',
  ];
  expect(names.filter(isTranscriptFile)).toEqual(['../a/GMT1.transcript.VTT']);
});

test.each([
  ['chat.txt', '00:05:16\tAna:\tSay "half", then 1/2\r\n00:05:20\tBen:\tok'],
  ['chat.txt', '0:05:16\tAna:\t"Say ""half"", then 1/2"\r\n0:05:20\tBen:\tok'],
  ['chat.csv', '0:05:16,Ana:,"Say ""half"", then 1/2"\r\n,,\r\n0:05:20,Ben:,ok'],
  ['chat.csv', '"00:05:16";"Ana:";"Say ""half"", then 1/2"\n"00:05:20";"Ben:";"ok"'],
])("reads Zoom's chat the same after a spreadsheet has saved it: %s %j", async (name, text) => {
  expect(said(await one(name, text, ['Ana']))).toEqual([
    ['Tutor', 'Ana', 'Say "half", then 1/2'],
    ['Student', 'Ben', 'ok'],
  ]);
});

test('does not take damaged JSON for a chat log', async () => {
  const text = '// exported today\n{"role":"Tutor","text":"hi"}';
  await expect(one('a.jsonl', text)).rejects.toThrow('a.jsonl, line 1: this is not valid JSON');
});

describe('limits of a transcript', () => {
  const log = (id, contents, more = {}) =>
    JSON.stringify({ id, ...more, messages: contents.map((content) => ({ role: 'user', content })) });
  const longest = 'a'.repeat(1_000_000);

  test('takes a turn of a million characters, and names a longer one', async () => {
    expect((await one('a.jsonl', log('c1', [longest]))).turns).toHaveLength(1);
    await expect(one('a.jsonl', log('c1', ['Hi', `${longest}a`]))).rejects.toThrow('1,000,000 characters in turn 2');
  });

  test('refuses a transcript of too many such turns', async () => {
    await expect(one('a.jsonl', log('c1', Array(11).fill(longest)))).rejects.toThrow('limit of 10,000,000 characters');
  });

  test.each([
    ['a.jsonl', log('c\0', ['Hi'])],
    ['a.jsonl', log('c1', ['Hi'], { student_id: 's\0' })],
    ['a.csv', 'transcript_id,role,text\nc\0d,tutor,Hi\n'],
  ])('refuses a NUL in an id of %s', async (name, text) => {
    await expect(one(name, text)).rejects.toThrow(/a NUL character in the (transcript|student)_id/);
  });
});
