import { fileOfText } from '@tutorgauge/domain';
import { built, GOLD, jsonl } from '@tutorgauge/testing/longterm';
import { finish } from '@tutorgauge/testing/moments';
import { readGold } from './answers/gold-file';
import { buildConversations } from './conversations/build';
import { readAnnotations } from './transcripts/annotation-files';
import { build, KEY, lessons, votes } from './transcripts/programme.fixture';

const LONGEST = 'a'.repeat(1_000_000);
const TOO_LONG = 'has more than the limit of 1,000,000 characters';

function buildChats(log: string, keep: string[] = []) {
  const files = { conversations: [fileOfText('chats', log)] };
  return finish(buildConversations({ files, options: { keep } }, { key: KEY, models: {} }));
}

describe('text outside a transcript is refused past the limit of a turn', () => {
  it("in an annotation's note", async () => {
    const row = { transcript_id: 'one', annotator: 'a', start: 1, end: 2, cut: 2, label: 'rigor' };
    const read = (situation: string) => readAnnotations([fileOfText('a.jsonl', jsonl({ ...row, situation }))], false);
    expect((await read(LONGEST)).usable).toHaveLength(1);
    await expect(read(`${LONGEST}a`)).rejects.toThrow(`a.jsonl, line 1: the situation ${TOO_LONG}`);
  });

  it("in one transcript's notes together", async () => {
    const notes = Array.from({ length: 11 }, (_, at) => ({ annotator_id: `t${at}`, result: LONGEST }));
    const file = fileOfText('notes.jsonl', jsonl({ transcript_id: 'one', key_moments: notes }));
    await expect(readAnnotations([file], false)).rejects.toThrow('notes on this transcript pass the limit');
  });

  it.each([
    ['student_answer', [], "the student's answer"],
    ['grade', ['grade'], 'what --keep names'],
  ])("in an answer log's %s", async (column, keep, name) => {
    const answers = jsonl({ user: 'a', item: 11, correct: 0, date: '2024-03-01', [column]: `${LONGEST}a` });
    await expect(built({ answers, keep })).rejects.toThrow(`line 1: ${name} ${TOO_LONG}`);
  });

  it("in a conversation's answer or kept field", async () => {
    const chat = (field: string) => jsonl({ input: '48', output: 'Why?', [field]: `${LONGEST}a` });
    await expect(buildChats(chat('answer'))).rejects.toThrow(TOO_LONG);
    await expect(buildChats(chat('grade'), ['grade'])).rejects.toThrow('at most 100');
  });
});

describe('a NUL is refused', () => {
  it.each([
    ['transcript_id', 'o\0ne,a,1,2,2,rigor,,'],
    ['annotator_id', 'one,a\0,1,2,2,rigor,,'],
  ])("in an annotation's %s", async (name, row) => {
    await expect(readAnnotations([votes(row)], false)).rejects.toThrow(
      `line 2: there is a NUL character in the ${name}`,
    );
  });

  it.each(['_key', 'annotator'])("in the gold's %s", async (name) => {
    const file = fileOfText('gold.jsonl', jsonl({ _key: 'k', diagnosis: GOLD.diagnosis, [name]: 'a\0' }));
    await expect(readGold([file], true)).rejects.toThrow(`line 1: there is a NUL character in the ${name}`);
  });
});

it('keeps a field whatever the case of its header, and of true or false', async () => {
  const dataset = await buildChats(jsonl({ input: '48', output: 'Why?', 'Year Group': 7, SOLVED: 'TRUE' }), [
    'year_group',
    'solved',
  ]);
  expect(dataset.entries.map(({ tags }) => tags)).toEqual([{ year_group: '7', solved: 'true' }]);
  expect(JSON.stringify(dataset.findings)).not.toContain('Left out');
});

it.each([
  ['101', '101.0'],
  ['101.0', '101'],
])('finds transcript %s for an annotation of %s', async (id, written) => {
  const { moments } = await build({ transcripts: [lessons(id)], annotations: [votes(`${written},a,1,4,2,rigor,,`)] });
  expect(moments.map(({ dimension }) => dimension)).toEqual(['rigor']);
});
