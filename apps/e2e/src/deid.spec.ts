import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { awaitJob } from '@tutorgauge/client';
import { startTutorgauge } from '@tutorgauge/testing';

const PLANTED = /zuleika|okonjo|155195/i;
const LESSON = JSON.stringify({
  transcript_id: 'lesson-7',
  turns: [
    { role: 'Tutor', text: 'What is 6 x 7?', start_seconds: 1551950003, end_seconds: 1551950007 },
    { role: 'Student', text: '48', start_seconds: 1551950009, end_seconds: 1551950010 },
  ],
  enrichments: [{ type: 'Zuleika Okonjo joined', before_turn: 1, start_seconds: 1551950000 }],
  session: { student_id: 'Okonjo' },
});
const files = { transcripts: { 'lessons.jsonl': LESSON } };

let tg;
beforeAll(async () => (tg = await startTutorgauge()));
afterAll(() => tg?.stop());

it("the command removes a name from an event's type, and the date from Unix times", async () => {
  await tg.place.write('lessons.jsonl', LESSON);
  await tg.place.json('deid lessons.jsonl --out clean.jsonl');
  const text = await readFile(join(tg.place.dir, 'clean.jsonl'), 'utf8');
  expect(text).not.toMatch(PLANTED);
  expect(JSON.parse(text)).toMatchObject({
    transcript_id: 'lesson-7',
    turns: [
      { text: 'What is 6 x 7?', start_seconds: 3, end_seconds: 7 },
      { text: '48', start_seconds: 9, end_seconds: 10 },
    ],
    enrichments: [{ type: 'other', label: expect.stringMatching(/^\S+ \S+ joined$/), start_seconds: 0 }],
  });
});

it("ingestion removes a name from an event's type", async () => {
  const votes = 'transcript_id,annotator_id,turn_start,turn_end,cut_turn,label,situation\nlesson-7,a,1,2,2,rigor,Sure.';
  await tg.build('lessons', { ...files, annotations: { 'votes.csv': votes } });
  const item = await tg.client.getItem({ name: 'lessons', position: '1' });
  expect(JSON.stringify(item)).not.toMatch(PLANTED);
  expect(item.scene.context[0].text).toMatch(/^\[OTHER: \S+ \S+ joined\]$/);
});

it("a preview shows a change in an event's type with the words around it", async () => {
  const upload = await tg.upload(files);
  await awaitJob(tg.client, await tg.client.createPreview({ upload, body: {} }));
  const { items } = await tg.client.listChanges({ upload });
  expect(items.at(-1)).toMatchObject({ place: 'a screen event', after: ' joined' });
  expect(JSON.stringify((await tg.client.getPreview({ upload })).preview.opening)).not.toMatch(PLANTED);
});

describe('a person who overrules the rules', () => {
  const lessons = {
    'monday.txt': 'T: Hi Zuleika. Priya has 3 pens and buys 2. How many has she now?\nS: 5, says pickle',
    'tuesday.txt': 'T: Thanks, ZULEIKA. Ask Rex.\nS: ok',
  };
  const words = { keep: ['rex'], replace: ['Pickle'] };

  it('sees each word once, reads a whole transcript, and gets the dataset that was shown', async () => {
    const upload = await tg.upload({ transcripts: lessons });
    const list = async (name: string) =>
      (await tg.client.listChanges({ upload, query: { list: name } })).items.map(({ text, times }) => [text, times]);
    await awaitJob(tg.client, await tg.client.createPreview({ upload, body: {} }));
    expect(await list('replaced_words')).toEqual([
      ['Zuleika', 2],
      ['Rex', 1],
    ]);
    expect(await list('kept_words')).toEqual([['Priya', 1]]);

    await awaitJob(tg.client, await tg.client.createPreview({ upload, body: { words } }));
    expect(await list('replaced_words')).toEqual([
      ['Zuleika', 2],
      ['pickle', 1],
    ]);
    expect(await list('kept_words')).toEqual([
      ['Priya', 1],
      ['Rex', 1],
    ]);
    expect((await tg.client.listPreviewTranscripts({ upload })).items).toMatchObject([
      { position: 1, transcript: 'monday', turns: 2, changes: 2 },
      { position: 2, transcript: 'tuesday', turns: 2, changes: 1 },
    ]);
    const { rows } = await tg.client.getPreviewTranscript({ upload, position: '1' });
    expect(rows[1]).toMatchObject({ place: 'turn 2', text: '5, says pickle', spans: [{ start: 8, end: 14 }] });
    await expect(tg.client.getPreviewTranscript({ upload, position: '3' })).rejects.toThrow('no transcript');

    await awaitJob(
      tg.client,
      await tg.client.createDataset({ body: { name: 'chosen', upload_id: upload, options: { words } } }),
    );
    const dataset = await tg.client.getDataset({ name: 'chosen' });
    expect(dataset.provenance).toMatchObject({
      deid_rules_version: 2,
      words_chosen_to_keep: 1,
      words_chosen_to_replace: 1,
    });
    expect(JSON.stringify(dataset)).not.toMatch(/pickle/i);
    const stored = JSON.stringify(
      await tg.client.getDatasetTask({ name: 'chosen', position: '1', query: { teacher: 'a' } }),
    );
    expect(stored).toContain(`5, says ${rows[1].spans[0].replacement}`);
    await expect(tg.client.getPreviewTranscript({ upload, position: '1' })).rejects.toThrow('no such upload');

    const answer = { cut_turn: 2, label: 'rigor', situation: 'Sure.', action: '', result: '' };
    const body = { part: '1:2', answer, handed_in: true };
    await tg.client.saveDatasetVote({ name: 'chosen', position: '1', query: { teacher: 'a' }, body });
    await awaitJob(tg.client, await tg.client.freezeVotes({ name: 'chosen', body: {} }));
    expect(await tg.client.getDataset({ name: 'chosen' })).toMatchObject({
      version: 2,
      provenance: { deid_rules_version: 2 },
    });
  });

  it('does the same with the command, from a file that lies among the transcripts', async () => {
    for (const [name, text] of Object.entries(lessons)) await tg.place.write(`week/${name}`, text);
    await tg.place.write('week/words.txt', '\uFEFFrex\r\nreplace: Pickle\r\n');
    const result = await tg.place.json('deid week --out week.jsonl --keep-words week/words.txt --list-words');
    expect(result.replaced_words).toMatchObject([
      { text: 'Zuleika', times: 2 },
      { text: 'pickle', before: '5, says ' },
    ]);
    const text = await readFile(join(tg.place.dir, 'week.jsonl'), 'utf8');
    expect(text).toContain('Ask Rex.');
    expect(text).not.toMatch(/pickle|zuleika/i);
  });
});

it('says how to add the runtime of a name model', async () => {
  await tg.place.write('lessons.jsonl', LESSON);
  await expect(tg.place.json('deid lessons.jsonl --out ner.jsonl --ner some/model')).rejects.toThrow(
    'npm install --ignore-scripts @huggingface/transformers@4',
  );
});
