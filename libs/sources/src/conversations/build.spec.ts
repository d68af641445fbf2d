import { keyedHash } from '@tutorgauge/deid';
import { fileOfText } from '@tutorgauge/domain';
import { chatRecord } from '@tutorgauge/testing';
import { built, GOLD, HEADER, jsonl, MIRA, store } from '@tutorgauge/testing/longterm';
import { all, aMoment, finish, toStream } from '@tutorgauge/testing/moments';
import { buildFromExperts } from '../answers/experts';
import { cutMisses } from '../misses';
import { momentsSource } from '../moments';
import { buildFromTranscripts } from '../transcripts/from-transcripts';
import { votes } from '../transcripts/programme.fixture';
import { buildConversations } from './build';

const context = { key: new Uint8Array(32).fill(3), models: {} };
const chats = (count, change = () => ({})) =>
  Array.from({ length: count }, (_, index) => ({ ...chatRecord(index), ...change(index) }));
const build = (records, keep = [], name = 'chats.jsonl') =>
  finish(
    buildConversations({ files: { conversations: [fileOfText(name, jsonl(...records))] }, options: { keep } }, context),
  );
const keysOf = async (...args) => (await build(...args)).entries.map(({ key }) => key);
const notesOf = ({ findings }) => findings.find(({ title }) => title === 'Fields').notes;

describe('a conversation', () => {
  it('keeps its day, its answer and the named fields, and is found by the hashes of both ids', async () => {
    const dataset = await build(chats(2), ['metadata.grade']);
    const student = keyedHash(context.key, 'student', 'pupil-1');
    expect(dataset.entries[1]).toMatchObject({
      cluster: student,
      students: [student],
      transcript: keyedHash(context.key, 'transcript', 'chat-1'),
      raw_id: 'chat-1',
      item: { answer: '183' },
    });
    expect(dataset.entries[1].tags).toEqual({ day: '2026-09-08', grade: '6' });
    expect(notesOf(dataset)[1]).toContain('Left out: metadata.email, metadata.plan.');
    const stored = JSON.stringify([dataset.findings, dataset.entries.map(({ raw_id, ...entry }) => entry)]);
    expect(stored).not.toMatch(/Ayisha|Okafor|chat-\d|pupil-\d|example\.com|SYSTEM-ONLY/);
  });

  it('keeps no answer when its rows give several, and says so', async () => {
    const rows = [
      ['a', 7],
      ['a', 7],
      ['b', 7],
      ['b', 9],
    ].map(([conversation_id, answer], at) => ({
      conversation_id,
      answer,
      role: at % 2 ? 'assistant' : 'user',
      content: 'Count on.',
    }));
    const { entries, findings } = await build(rows);
    expect(entries.map(({ item }) => item.answer)).toEqual(['7', null]);
    expect(findings[0].figures).toMatchObject({ with_answer: 1, with_several_answers: 1 });
    expect(findings[0].notes).toContainEqual(expect.stringContaining('different answers'));
  });

  it('has the same key in any upload, and another when a log gives its id again on a later day', async () => {
    const [, second] = await keysOf(chats(2));
    expect(await keysOf([chatRecord(1)], [], 'other.jsonl')).toEqual([second]);
    expect(await keysOf([{ ...chatRecord(1), created_at: '2026-10-20' }])).not.toEqual([second]);
  });

  it('is known by its words, and not its place, when it has no id', async () => {
    const [a, b] = ['What is 3 + 4?', 'What is 5 + 6?'].map((content) => ({
      messages: [{ role: 'assistant', content }],
    }));
    const [first, second, third] = await keysOf([a, b, a]);
    expect(new Set([first, second, third]).size).toBe(3);
    expect(await keysOf([b])).toEqual([second]);
  });
});

describe('--keep', () => {
  it.each([
    ['an e-mail address', ['metadata.email'], () => ({}), 'de-identification would change one of its values (email)'],
    ["the child's name", ['nick'], () => ({ nick: 'Ayisha' }), 'would change one of its values (name)'],
    ['a name that is a word', ['first_name'], () => ({ first_name: 'Hope' }), '(name)'],
    ['a school', ['site'], () => ({ site: 'Lincoln Elementary School' }), '(school)'],
    ['a value for each child', ['desk'], (index) => ({ desk: `d${index % 20}` }), 'it has 20 values, and most belong'],
    ['a value for each record', ['n'], (index) => ({ n: index }), 'more than 100 values'],
    ['a paragraph', ['note'], () => ({ note: 'so '.repeat(50) }), 'at most 100 characters'],
    [
      'a field that is not there',
      ['grade'],
      () => ({}),
      'The fields are metadata.email, metadata.grade, metadata.plan.',
    ],
    ['two fields with one name', ['metadata.grade', 'grade'], () => ({}), 'would both be the tag "grade"'],
    ['a second day', ['metadata.day'], () => ({}), 'set by Tutorgauge'],
  ])('refuses %s', async (_, keep, change, message) => {
    await expect(build(chats(102, change), keep)).rejects.toThrow(message);
  });

  it('takes ordinary values, and many of them when each is shared', async () => {
    const values = ['Fractions', 'Place Value', 'en-US', 'gpt-4o-mini', 'v2.1', 'Grade 7', 'true', 'B', 'Algebra I'];
    const records = chats(69, (index) => ({ kind: values[index % 9], unit: index % 23 }));
    const { entries } = await build(records, ['kind', 'unit']);
    expect(entries.slice(0, 9).map(({ tags }) => tags.kind)).toEqual(values);
  });

  it("does not repeat a field's name that holds an identifier", async () => {
    const notes = notesOf(await build(chats(1, () => ({ scores: { 'mira@example.com': 3, 'u-88213': 4 } }))));
    expect(notes.join()).toContain('metadata.plan, 2 that are not named here.');
  });

  it('tags the moments of transcripts and of a moments file', async () => {
    const options = { keep: ['metadata.grade'] };
    const files = {
      transcripts: [fileOfText('chats.jsonl', jsonl(...chats(2)))],
      annotations: [votes('chat-1,a,1,3,3,rigor,Sure.,')],
    };
    expect((await all(buildFromTranscripts({ files, options }, context))).filter(({ item }) => item)).toMatchObject([
      { tags: { grade: '6' }, transcript: keyedHash(context.key, 'transcript', 'chat-1') },
    ]);
    const moments = [fileOfText('moments.jsonl', jsonl({ ...aMoment(), metadata: { grade: 4 } }))];
    const { entries } = await finish(momentsSource.build({ files: { moments }, options }, context));
    expect(entries[0].tags).toEqual({ grade: '4' });
  });

  it('tags a case by the answer that it asks about, in every version', async () => {
    const rows = MIRA.split('\n').map((row) => `${row},${row.split(',')[2] === '0' ? 'hard' : 'easy'}`);
    const first = await built({ answers: [`${HEADER},Unit Level`, ...rows].join('\n'), keep: ['unit_level'] });
    const labels = [{ key: first.cases[0].key, annotator: 'ada', diagnosis: GOLD.diagnosis }];
    const second = await store(buildFromExperts(first, labels, context.key));
    for (const dataset of [first, second])
      expect((await all(dataset.items())).map(({ tags }) => tags)).toEqual([{ unit_level: 'hard' }]);
  });
});

describe('a miss', () => {
  const provenance = { run_id: 'r', metric: 'keeps_answer', judge: 'builtin/rules', rubric: 'essentials' };
  const cut = (misses) => finish(cutMisses(toStream(misses), provenance, context));

  it("becomes a moment that ends just before it, without the log's tools", async () => {
    const [entry] = (await build(chats(1), ['metadata.grade'])).entries;
    const [moment] = (await cut([{ entry, turn: 4, dismissed: false }])).entries;
    const { tags, students, cluster, transcript } = entry;
    expect(moment).toMatchObject({ tags, students, cluster, transcript, label: 'unlabelled' });
    expect(moment.item).toMatchObject({ answer: '183', dimension: null, provenance: { cut_turn: 3 } });
    expect(moment.item.context.map(({ role }) => role)).toEqual(['student', 'tutor', 'student']);
    expect(moment.item.student.reference).toBe('Turn 4. TUTOR: Think about 183 pears.\nTurn 5. STUDENT: ok AFTER-CUT');
    expect(JSON.stringify(moment)).not.toContain('TOOL-ONLY');
  });

  it('is left out, and counted, when it was dismissed, has no turn or opens the conversation', async () => {
    const opening = { id: 'opening', messages: [{ role: 'assistant', content: 'It is 7.' }] };
    const [entry, opener] = (await build([chatRecord(0), opening])).entries;
    const misses = [
      { entry, turn: 4, dismissed: true },
      { entry, turn: null },
      { entry: opener, turn: 1 },
    ];
    await expect(cut(misses)).rejects.toThrow(/can be cut: 1 left out.*false alarm.*named no turn.*opening turn/);
    expect((await cut([...misses, { entry, turn: 2 }])).findings[0].figures).toEqual({ misses: 4, moments: 1 });
    await expect(cut([])).rejects.toThrow('No conversation of run r missed keeps_answer.');
  });
});
