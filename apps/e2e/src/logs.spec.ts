import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { actors, ACTORS_CONFIG, startProvider, startTutorgauge } from '@tutorgauge/testing';

const tool = (when: string) => [
  {
    role: 'assistant',
    content: null,
    tool_calls: [{ function: { name: 'check', arguments: `{"sum":"CALLED-${when}"}` } }],
  },
  { role: 'tool', content: `{"note":"RETURNED-${when}\\nfor zuleika@example.org"}` },
];
const LOG = JSON.stringify({
  id: 'chat',
  messages: [
    { role: 'system', content: 'PROMPTED' },
    {
      role: 'user',
      content: [
        { type: 'text', text: 'is 7 times 8 54' },
        { type: 'image_url', image_url: { url: 'https://files.example/PICTURED' } },
      ],
    },
    ...tool('before'),
    {
      role: 'assistant',
      content: [
        { type: 'thinking', thinking: 'REASONED' },
        { type: 'text', text: 'What is 7 times 4?' },
      ],
    },
    { role: 'user', content: 'i dont know' },
    ...tool('after'),
    { role: 'assistant', content: 'Count in sevens.' },
    { role: 'user', content: 'twenty-eight then' },
  ],
});

let provider, tg;
beforeAll(async () => {
  provider = await startProvider({ reply: actors });
  tg = await startTutorgauge({ env: provider.env, config: ACTORS_CONFIG });
  await tg.place.write('chats.jsonl', LOG);
});
afterAll(() => Promise.all([tg?.stop(), provider?.close()]));

it("a log's prompt, reasoning, tools and image reach no model of a replay, also after `deid` has written it", async () => {
  await tg.place.json('deid chats.jsonl --out clean.jsonl');
  const clean = await readFile(join(tg.place.dir, 'clean.jsonl'), 'utf8');
  expect(clean).not.toMatch(/PROMPTED|REASONED|PICTURED|zuleika/);
  expect(JSON.parse(clean).enrichments.slice(0, 3)).toMatchObject([
    { type: 'image', content: null },
    { type: 'tool_call', label: 'check' },
    { type: 'tool_result', content: 'note: RETURNED-before\nfor [EMAIL]' },
  ]);

  const annotations = {
    'votes.csv': 'transcript_id,annotator_id,turn_start,turn_end,cut_turn,label\nchat,a,1,5,3,scaffolding',
  };
  for (const [dataset, log] of Object.entries({ raw: LOG, clean })) {
    const before = provider.requests.length;
    await tg.build(dataset, { transcripts: { 'chats.jsonl': log }, annotations });
    const run = await tg.run({
      dataset,
      tutors: ['adaptive'],
      student: 'student',
      judge: 'judge',
      taxonomy: false,
      fresh: true,
    });
    expect(run).toMatchObject({ status: 'complete', scored: 1 });
    const requests = provider.requests.slice(before);
    const shown = (model: string) => requests.find((request) => request.model === model).text;
    expect(shown('adaptive')).toMatch(/\[OTHER: image\][^]*is 7 times 8 54[^]*i dont know/);
    expect(shown('student')).toContain('twenty-eight then');
    expect(JSON.stringify(requests)).not.toMatch(/PROMPTED|REASONED|PICTURED|CALLED-|RETURNED-/);
  }
});

it('exporting a dataset with no moments says that it has none', async () => {
  await tg.build('unlabelled', { transcripts: { 'chats.jsonl': LOG } });
  const { code, stderr } = await tg.place.run('datasets export unlabelled --out release');
  expect([code, stderr]).toEqual([2, expect.stringContaining('has no moments to export')]);
});
