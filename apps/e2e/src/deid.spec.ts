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
