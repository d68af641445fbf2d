import { fileOfText } from '@tutorgauge/domain';
import { toStream } from '@tutorgauge/testing/longterm';
import { conversationsSource } from '../conversations/source';
import { transcriptsSource } from '../transcripts/source';
import { createBlockTest, hashForBlock } from './blocks';
import { identifyConversation, identifyMoment } from './identify';
import { findQuotedRows } from './quoted-rows';
import { describeIds } from './report';
import { Search } from './search';

const key = new Uint8Array(32).fill(5);
const HEADER = 'transcript_id,student_id,speaker,text';
const lesson = (id, student, speaker = 'Student', text = 'i think it is 48') => [
  `${id},${student},Tutor,What is 6 x 7?`,
  `${id},${student},${speaker},${text}`,
];

/** Builds whole conversations, or transcripts for teachers, of the rows of a table. */
async function build(rows, { role = 'conversations', isBlocked, base } = {}) {
  const source = role === 'conversations' ? conversationsSource : transcriptsSource;
  const files = { [role]: [fileOfText('lessons.csv', [HEADER, ...rows.flat()].join('\n'))] };
  const entries = [];
  for await (const entry of source.build({ files, options: {}, base }, { key, models: {}, isBlocked }))
    entries.push(entry);
  const numbered = (some) => some.map((entry, at) => ({ ...entry, position: at + 1 }));
  const attached = (name) => entries.filter(({ attachment }) => attachment === name);
  return {
    reference: 'lessons@1',
    items: () => toStream(numbered(entries.filter(({ item }) => item))),
    rows: (name) => toStream(numbered(attached(name))),
    attachment: (name) => toStream(attached(name).map(({ row }) => row)),
    identify: role === 'conversations' ? identifyConversation : identifyMoment,
  };
}

async function search(dataset, id, kind) {
  const request = { ids: [id], kind };
  const searching = new Search(key, request);
  const found = await searching.read(dataset);
  return { ...found, ...describeIds(searching.traces, request)[0], at: found.items.map(({ position }) => position) };
}

it.each(['conversations', 'transcripts'])('finds a group lesson by any of its students, in %s', async (role) => {
  const rows = [lesson('a', 'p1', 'Maya Lopez'), 'a,p2,Tomas Berg,no it is 42', lesson('b', 'p3'), lesson('c', '')];
  const found = await search(await build(rows, { role }), 'p2');
  expect(found).toMatchObject({ outcome: 'found', groupLessons: 1, withoutStudent: 1, transcripts: { length: 1 } });

  const isBlocked = createBlockTest(key, hashForBlock(key, ['student'], 'p2'));
  expect(await search(await build(rows, { role, isBlocked }), 'p1')).toMatchObject({ outcome: 'not_found' });
});

it("takes an id for ambiguous when it is also that of another child's transcript", async () => {
  const dataset = await build([lesson('7', '3'), lesson('8', '7'), lesson('9', '9')]);
  expect(await search(dataset, '7')).toMatchObject({ outcome: 'ambiguous' });
  expect(await search(dataset, '7', 'student')).toMatchObject({ outcome: 'found', at: [2] });
  expect(await search(dataset, '7', 'transcript')).toMatchObject({ outcome: 'found', at: [1] });
  expect(await search(dataset, '9')).toMatchObject({ outcome: 'found', at: [3] });
});

it("finds lessons that were added under a known id, and says when they are several children's", async () => {
  const base = await build([lesson('monday', 'p1')], { role: 'transcripts' });
  const dataset = await build([lesson('monday', 'p2', 'Maya', 'is it 41')], { role: 'transcripts', base });
  expect(await search(dataset, 'monday.txt')).toMatchObject({ outcome: 'ambiguous', transcripts: { length: 2 } });
  const { candidates } = await search(dataset, 'maya lópez');
  expect(candidates).toMatchObject([{ shown_as: 'task', position: 2 }]);
  expect((await search(dataset, candidates[0].id)).transcripts).toEqual([candidates[0].id]);
});

it.each([
  ['11.0', '11'],
  ['11', '11.0'],
  ['zoe\u0308-k', 'zo\u00eb-k'],
])('finds the student %s as %s', async (inFile, typed) => {
  expect((await search(await build([lesson('a', '110'), lesson('b', inFile)]), typed)).at).toEqual([2]);
});

it("reads a published moment's student and transcript from its conv_id, and not its tutor", () => {
  const [tutor, student, transcript] = ['1', '2', '3'].map((digit) => `${digit.repeat(8)}-aaaa-5aaa-8aaa-aaaaaaaaaaaa`);
  const identify = (conv_id) => identifyMoment({ item: { context: [], provenance: { conv_id } } });
  const conv_id = `${tutor}_${student}_${transcript}`;
  expect(identify(conv_id)).toMatchObject({ student: [student], transcript: [conv_id, transcript] });
  expect(identify('lesson_1_a')).toMatchObject({ student: [], transcript: ['lesson_1_a'] });
});

it('refuses an upload of which nothing is left', async () => {
  const isBlocked = createBlockTest(key, hashForBlock(key, ['transcript'], 'a'));
  await expect(build([lesson('a', 'p1')], { isBlocked })).rejects.toThrow(/All the conversations \(1\).*unblock/);
});

it('knows a calibration row by a turn that only the erased lessons have', async () => {
  const [own, shared] = ['my goldfish ate six of them', 'i do not know how to start this'];
  const dataset = await build([
    lesson('a', 'p1', 'Student', own),
    lesson('b', 'p1', 'Student', shared),
    lesson('c', 'p2', 'Student', shared),
  ]);
  const { texts, at } = await search(dataset, 'p1');
  const rows = [own, shared].map((text) => ({ sections: [{ title: 'Context', lines: [`Student: ${text}`] }] }));
  expect([...(await findQuotedRows(rows, texts, [{ dataset, erased: new Set(at) }]))]).toEqual([rows[0]]);
});
