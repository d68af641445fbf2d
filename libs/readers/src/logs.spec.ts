import { fileOfText, Transcript } from '@tutorgauge/domain';
import { stringify } from 'csv-stringify/sync';
import { readTranscripts } from './index';
import { all } from './samples.fixture';

const read = (name: string, text: string, options = {}) => all(readTranscripts([fileOfText(name, text)], options));
const jsonl = (...records: unknown[]) => records.map((record) => JSON.stringify(record)).join('\n');
const csv = (...rows: unknown[][]) =>
  stringify(rows.map((row) => row.map((cell) => (typeof cell === 'string' ? cell : JSON.stringify(cell)))));
const said = ({ transcript }) => Transcript.parse(transcript).turns.map(({ role, text }) => `${role}: ${text}`);
const events = ({ transcript }) => transcript.enrichments.map(({ type, before_turn }) => `${type} ${before_turn}`);

const [ASKED, HINT] = ['is 7 times 8 54', 'What is 7 times 4?'];
const PAIR = [`Student: ${ASKED}`, `Tutor: ${HINT}`];
const LESSON = [...PAIR, 'Student: 28', 'Tutor: Now double it.'];
const [url, data] = ['https://files.example/SECRET.png', 'SECRETAAAA'];
const text = (text: string, type = 'text') => ({ type, text });
const user = (content: unknown) => ({ role: 'user', content });
const assistant = (content: unknown) => ({ role: 'assistant', content });
const system = { role: 'system', content: 'SECRET' };
const constructed = (name: string, kwargs: object) => ({
  lc: 1,
  id: ['langchain', 'schema', 'messages', name],
  kwargs,
});

// In each, the student sends a picture, the tutor's tool answers 56, and all that must be dropped says SECRET.
test.each([
  [
    "OpenAI's chat",
    {
      name: 'chat',
      messages: [
        { role: 'developer', content: [text('SECRET')] },
        user([text(ASKED), { type: 'image_url', image_url: { url } }]),
        { ...assistant(null), tool_calls: [{ type: 'function', function: { name: 'calc', arguments: '{"a":7}' } }] },
        { role: 'tool', name: 'calc', content: '56' },
        { ...assistant(`<think>SECRET</think>${HINT}`), reasoning_content: 'SECRET' },
      ],
    },
  ],
  [
    "OpenAI's Responses",
    {
      instructions: 'SECRET',
      input: [
        user([text(ASKED, 'input_text'), { type: 'input_image', image_url: url }]),
        { type: 'function_call', name: 'calc', arguments: '{}' },
        { type: 'function_call_output', call_id: 'a', output: '56' },
      ],
      output: [
        { type: 'reasoning', summary: [text('SECRET', 'summary_text')] },
        { type: 'message', ...assistant([text(HINT, 'output_text')]) },
      ],
    },
  ],
  [
    "Anthropic's request and response",
    {
      request: {
        system: [text('SECRET')],
        messages: [
          user([{ type: 'image', source: { data } }, text(ASKED)]),
          assistant([
            { type: 'thinking', thinking: 'SECRET' },
            { type: 'tool_use', name: 'calc', input: {} },
          ]),
          user([{ type: 'tool_result', content: [text('56'), { type: 'image', source: { data } }] }]),
        ],
      },
      response: { type: 'message', ...assistant([{ type: 'redacted_thinking', data }, text(HINT)]) },
    },
  ],
  [
    'Gemini',
    {
      systemInstruction: { parts: [{ text: 'SECRET' }] },
      contents: [
        { role: 'user', parts: [{ text: ASKED }, { inline_data: { mime_type: 'image/png', data } }] },
        { role: 'model', parts: [{ functionCall: { name: 'calc', args: {} }, thoughtSignature: data }] },
        { role: 'user', parts: [{ functionResponse: { name: 'calc', response: { result: 56 } } }] },
      ],
      candidates: [{ content: { role: 'model', parts: [{ text: 'SECRET', thought: true }, { text: HINT }] } }],
    },
  ],
  [
    "LangChain's dictionaries",
    [
      { type: 'system', data: { content: 'SECRET', name: null } },
      { type: 'human', data: { content: [text(ASKED), { type: 'image', url }], name: null } },
      { type: 'ai', data: { content: '', tool_calls: [{ name: 'calc', args: {} }] } },
      { type: 'tool', data: { content: '56', name: 'calc' } },
      { type: 'ai', data: { content: HINT, name: 'agent', tool_calls: [] } },
    ],
  ],
  [
    "LangChain's constructors",
    {
      messages: [
        [
          constructed('SystemMessage', { content: 'SECRET' }),
          constructed('HumanMessage', { content: `${ASKED} ![mine](${url})` }),
          constructed('AIMessage', { content: '', tool_calls: [{ name: 'calc', args: {} }] }),
          constructed('ToolMessage', { content: '56' }),
          constructed('AIMessageChunk', { content: HINT }),
        ],
      ],
    },
  ],
  [
    'ShareGPT',
    {
      conversations: [
        { from: 'system', value: 'SECRET' },
        { from: 'human', value: `data:image/png;base64,${data} ${ASKED}` },
        { from: 'function_call', value: '{"name":"calc"}' },
        { from: 'observation', value: '56' },
        { from: 'gpt', value: HINT },
      ],
    },
  ],
  [
    "Vercel's AI SDK",
    {
      messages: [
        { role: 'user', parts: [{ type: 'file', mediaType: 'image/png', url }, text(ASKED)] },
        {
          role: 'assistant',
          parts: [
            { type: 'step-start' },
            text('SECRET', 'reasoning'),
            { type: 'tool-calc', input: {}, output: 56 },
            text(HINT),
            { type: 'source-url', url },
          ],
        },
      ],
    },
  ],
  [
    "Vercel's AI SDK 4",
    {
      messages: [
        { ...user(ASKED), experimental_attachments: [{ contentType: 'image/png', url }] },
        {
          ...assistant(HINT),
          parts: [{ type: 'tool-invocation', toolInvocation: { toolName: 'calc', args: {}, result: 56 } }, text(HINT)],
        },
      ],
    },
  ],
])('keeps only what was said in %s, and the rest as events', async (_, record) => {
  const [{ file, ...only }, ...others] = await read('a.jsonl', jsonl(record));
  expect([said(only), others]).toEqual([PAIR, []]);
  expect(events(only)).toEqual(['image 1', 'tool_call 2', 'tool_result 2']);
  expect(only.transcript.enrichments[2].content).toContain('56');
  expect(JSON.stringify(only)).not.toContain('SECRET');
});

const history = [system, user(ASKED), assistant(HINT), user('28')];
const whole = [...history, assistant('Now double it.')];
const [early, late] = ['2026-03-02T10:00:00Z', '2026-03-02T10:00:20Z'];
const TRACES = ['id', 'timestamp', 'name', 'sessionId', 'input', 'output'];

test.each([
  [
    'traces',
    'a.csv',
    csv(TRACES, ['1', early, 'chat', 's', ASKED, HINT], ['2', late, 'chat', 's', '28', 'Now double it.']),
  ],
  [
    'traces, newest first, that repeat the history as JSON',
    'a.csv',
    csv(
      TRACES,
      ['2', late, 'chat', 's', history, assistant('Now double it.')],
      ['1', early, 'chat', 's', { messages: history.slice(0, 2) }, `"${HINT}"`],
    ),
  ],
  [
    'calls that send only the latest messages',
    'a.jsonl',
    jsonl(
      { session_id: 's', messages: [user(ASKED)], response: { choices: [{ index: 0, message: assistant(HINT) }] } },
      { session_id: 's', messages: [system, assistant(HINT), user('28')], response: 'Now double it.' },
    ),
  ],
  [
    'calls whose output is the whole state',
    'a.json',
    jsonl({
      data: [
        { id: 1, metadata: { thread_id: 's' }, inputs: { question: ASKED }, outputs: { messages: whole.slice(0, 3) } },
        { id: 2, metadata: { thread_id: 's' }, inputs: { question: '28' }, outputs: { messages: whole } },
      ],
    }),
  ],
  ['snapshots of one conversation', 'a.jsonl', jsonl({ id: 'a', messages: history }, { id: 'a', messages: whole })],
  ['messages in a cell', 'a.csv', csv(['id', 'messages'], ['a', whole])],
  [
    'messages as pandas writes them',
    'a.csv',
    csv(['id', 'messages'], ['a', JSON.stringify(whole).replaceAll('"', "'")]),
  ],
  ['a message in each cell', 'a.csv', csv(['session_id', 'message'], ...whole.map((each) => ['s', each]))],
  ['parts in cells', 'a.csv', csv(['role', 'content'], ...whole.map(({ role, content }) => [role, [text(content)]]))],
  [
    'rows, newest first, of which two share a second',
    'a.csv',
    csv(
      ['role', 'content', 'created_at'],
      ...whole.map(({ role, content }, at) => [role, content, at < 3 ? early : late]).reverse(),
    ),
  ],
  [
    'rows in no order, over midnight',
    'a.csv',
    `role,content,sent_at\nuser,28,13/02/2026 00:01\nuser,${ASKED},12/02/2026 23:58\nbot,Now double it.,13/02/2026 00:02\nbot,${HINT},12/02/2026 23:59`,
  ],
  [
    "MathDial's cell",
    'a.csv',
    csv(
      ['qid', 'conversation'],
      ['1', `Sam: ${ASKED}|EOM|Teacher: (focus)${HINT}|EOM|Sam: 28|EOM|Teacher: (telling)Now double it.`],
    ),
  ],
  [
    "MRBench's cell",
    'a.json',
    jsonl([{ conversation_id: 'a', conversation_history: LESSON.join('\n\u00a0'), response: 'x' }]),
  ],
  ['a dialogue beside a name', 'a.csv', csv(['name', 'transcript'], ['Sam', LESSON.join(' ')])],
  [
    'a prompt and a tool in text',
    'a.txt',
    `System: SECRET\nHuman: ${ASKED}\nTool: 56\nAI: ${HINT}\nHuman: 28\nAI: Now double it.`,
  ],
])('reads one conversation, each turn once and in order, from %s', async (_, name, content) => {
  expect((await read(name, content)).map(said)).toEqual([LESSON]);
});

test.each([
  ['lists of messages', jsonl(whole, whole)],
  ['records that share a topic', jsonl({ lesson: 'times', messages: whole }, { lesson: 'times', messages: whole })],
  [
    'wrapped records',
    jsonl({
      id: 'export',
      conversations: [
        { id: 'a', messages: whole },
        { id: 'b', messages: whole },
      ],
    }),
  ],
  ['wrapped rows', jsonl({ rows: ['a', 'b'].flatMap((chat_id) => whole.map((each) => ({ chat_id, ...each }))) })],
])('keeps conversations apart in %s', async (_, content) => {
  expect((await read('a.jsonl', content)).map(said)).toEqual([LESSON, LESSON]);
});

test("reads Telegram's export, with its formatted words, photos and notices", async () => {
  const message = (from: string, second: number, text: unknown) => ({
    type: 'message',
    date: `2026-03-02T10:00:0${second}`,
    from,
    from_id: `user${from}`,
    text,
  });
  const messages = [
    { type: 'service', actor: 'Bo', action: 'join_group_by_link', text: '' },
    message('Ana', 1, ['Is ', text('un', 'bold'), 'equal right?']),
    { ...message('Bo', 3, ''), photo: 'photos/1.jpg' },
    message('Bo', 4, 'yes'),
  ];
  const [only] = await read('result.json', jsonl({ name: 'Bo', type: 'personal_chat', id: 9, messages }), {
    tutors: ['Ana'],
  });
  expect([said(only), events(only)]).toEqual([['Tutor: Is unequal right?', 'Student: yes'], ['image 2']]);
  expect(only).toMatchObject({
    startedAt: '2026-03-02T10:00:01.000Z',
    transcript: { session: { student_id: 'userBo' } },
  });
});

test('keeps as speech the JSON that a student types, and a turn that a coder called reasoning', async () => {
  const [only] = await read(
    'a.csv',
    csv(['speaker', 'type', 'text'], ['Student', 'reasoning', '{"a": 1}'], ['Tutor', 'image', '[1, 2]']),
  );
  expect(said(only)).toEqual(['Student: {"a": 1}', 'Tutor: [1, 2]']);
});

test("keeps a platform's notice between people as an event, and drops an opening prompt", async () => {
  const [only] = await read(
    'a.csv',
    'speaker,text\nSystem,SECRET\nTutor,hi\nSystem,Bo left\nSystem,[PAUSE]\nStudent,back',
  );
  expect(events(only)).toEqual(['notice 2', 'pause 2']);
});

describe('speech to text', () => {
  const word = (content: string, start_time: string, speaker_label?: string) => ({
    type: 'pronunciation',
    start_time,
    end_time: start_time,
    speaker_label,
    alternatives: [{ content }],
  });
  const items = (a?: string, b?: string) => [
    word('All', '1.0', a),
    word('ready', '1.5', a),
    { type: 'punctuation', alternatives: [{ content: '?' }] },
    word('Yes', '2.0', b),
  ];
  const segments = [
    { speaker_label: 'spk_0', items: [{ start_time: '1.0' }, { start_time: '1.5' }] },
    { speaker_label: 'spk_1', items: [{ start_time: '2.0' }] },
  ];
  const timed = (start: number, text: string, more = {}) => ({ start, end: start + 0.4, text, ...more });

  test.each(
    [
      ['AWS Transcribe', { results: { transcripts: [], items: items('spk_0', 'spk_1') } }],
      ['older AWS Transcribe', { results: { transcripts: [], speaker_labels: { segments }, items: items() } }],
      [
        'WhisperX',
        {
          segments: [timed(1, ' All'), timed(1.5, ' ready?'), timed(2, ' Yes', { speaker: 'spk_1' })].with(
            1,
            timed(1.5, ' ready?', { words: [{ speaker: 'spk_0' }] }),
          ),
        },
        ['All', 'ready?'],
      ],
      [
        'WhisperX with a segment that has no speaker',
        {
          segments: [
            timed(1, ' All', { speaker: 'spk_0' }),
            timed(1.5, ' ready?'),
            timed(2, ' Yes', { speaker: 'spk_1' }),
          ],
        },
      ],
      [
        'AssemblyAI',
        {
          audio_url: url,
          text: 'All ready? Yes',
          words: [timed(1000, 'All', { speaker: 'spk_0' })],
          utterances: [timed(1000, 'All ready?', { speaker: 'spk_0' }), timed(2000, 'Yes', { speaker: 'spk_1' })],
        },
      ],
    ].map(([name, record, words = ['All ready?']]) => [name, record, words]),
  )('%s', async (_, record, words) => {
    const [only] = await read('a.json', jsonl(record), { tutors: ['spk_0'] });
    expect(said(only)).toEqual([...words.map((each) => `Tutor: ${each}`), 'Student: Yes']);
    expect([0, -1].map((at) => only.transcript.turns.at(at).start_seconds)).toEqual([1, 2]);
  });

  test('says so when no speaker was labelled', async () => {
    await expect(read('a.json', jsonl({ results: { transcripts: [], items: items() } }))).rejects.toThrow(
      'transcribe with speaker labels',
    );
  });
});

describe('what a file says of a conversation', () => {
  test("is a record's date, answer, student and other fields", async () => {
    const record = {
      id: 'c',
      created_at: 1772445600,
      answer: 56,
      metadata: { user_id: 'u', grade: 7, app: { beta: false } },
      tags: ['a', 'b'],
      messages: whole,
    };
    const [only] = await read('a.jsonl', jsonl(record));
    expect(only).toMatchObject({
      startedAt: '2026-03-02T10:00:00.000Z',
      answer: '56',
      transcript: { transcript_id: 'c', session: { student_id: 'u' } },
    });
    expect(only.fields).toEqual({ 'metadata.grade': '7', 'metadata.app.beta': 'false', tags: 'a, b' });
  });

  test("is a table's constant columns, and the student's id rather than the tutor's", async () => {
    const [only] = await read(
      'a.csv',
      csv(
        ['role', 'text', 'user_id', 'date', 'Grade', 'tokens', 'meta'],
        ['tutor', 'a', 't', '2 March 2026', '7', '1', { unit: 3 }],
        ['student', 'b', 's', '2 March 2026', '', '2', { unit: 3 }],
      ),
    );
    expect(only).toMatchObject({
      startedAt: '2026-03-02T00:00:00.000Z',
      answer: null,
      transcript: { session: { student_id: 's' } },
    });
    expect(only.fields).toEqual({ Grade: '7', 'meta.unit': '3' });
  });

  test('is never a guess at the order of day and month', async () => {
    const dated = (...dates: string[]) => jsonl(...dates.map((date) => ({ date, messages: whole })));
    const start = async (content: string, options = {}) => (await read('a.jsonl', content, options))[0].startedAt;
    expect(await start(dated('03/02/2026'))).toBeNull();
    await expect(start(dated('03/02/2026'), { keepsDates: true })).rejects.toThrow(/"03\/02\/2026".*--date-order/);
    expect(await start(dated('03/02/2026'), { date_order: 'dmy' })).toBe('2026-02-03T00:00:00.000Z');
    expect(await start(dated('03/02/2026', '03/20/2026'))).toBe('2026-03-02T00:00:00.000Z');
  });
});

test('passes over a conversation in which nobody speaks, and says so', async () => {
  let empty = 0;
  const content = jsonl({ messages: [system] }, { messages: [] }, { messages: whole });
  expect((await read('a.jsonl', content, { onEmpty: () => empty++ })).map(said)).toEqual([LESSON]);
  expect(empty).toBe(2);
});

test.each([
  [
    'two conversations with one id',
    jsonl({ id: 1, messages: whole }, { id: 1, messages: [user('hi')] }),
    /line 2: .*same id/,
  ],
  [
    'words under an unknown key',
    jsonl({ messages: [{ role: 'user', said: 'hi' }] }),
    /no column for text.*"role", "said"/,
  ],
  ['an input of unknown shape', jsonl({ input: { blob: 1 }, output: 'hi' }), /line 1: the input has the keys "blob"/],
  ['text with no speaker', jsonl({ text: 'hello there' }), /no column for speaker/],
])('refuses %s', (_, content, message) => expect(read('a.jsonl', content)).rejects.toThrow(message));
