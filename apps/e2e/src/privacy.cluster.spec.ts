import { connect } from '@nats-io/transport-node';
import { awaitJob } from '@tutorgauge/client';
import { actors, ACTORS_CONFIG, CAST, startProvider, startTutorgauge, until } from '@tutorgauge/testing';
import pg from 'pg';

const PLANTED = /zuleika|okonjo|thaddeus|marchetti|zuzu2014|415-555-0142|pupil-7781/i;
const LESSON = [
  'transcript_id,student_id,speaker,text',
  ...[
    'Thaddeus Marchetti,"Hi Zuleika, what is three quarters of the pelican?"',
    'Zuleika Okonjo,"i dont know. my mum says call 415-555-0142 or write to zuzu2014@example.com"',
    'Thaddeus Marchetti,Start with one quarter.',
    'Zuleika Okonjo,ok thaddeus',
  ].map((turn) => `Zuleika-Monday,pupil-7781,${turn}`),
].join('\n');
const VOTES =
  'transcript_id,annotator_id,turn_start,turn_end,cut_turn,label,situation\nZuleika-Monday,Marchetti,1,4,2,scaffolding,Zuleika Okonjo is stuck';
const files = { transcripts: { 'Zuleika Okonjo.csv': LESSON }, annotations: { 'Marchetti votes.csv': VOTES } };
const options = { tutors: ['Thaddeus Marchetti'] };

let provider, tg, database, broker, overheard;

/** Every row of every table as text, with binary columns decoded. */
async function everythingStored() {
  const { rows: tables } = await database.query(`SELECT tablename FROM pg_tables WHERE schemaname = 'public'`);
  let text = '';
  for (const { tablename } of tables) {
    const { rows } = await database.query(`SELECT * FROM "${tablename}"`);
    text += rows
      .flatMap(Object.values)
      .map((value) => (Buffer.isBuffer(value) ? value.toString('latin1') : JSON.stringify(value)))
      .join('\n');
  }
  return text;
}
const countRows = async (table) => (await database.query(`SELECT FROM ${table}`)).rowCount;

// These tests read the whole database, so each has its own.
beforeEach(async () => {
  overheard = '';
  provider = await startProvider({ reply: actors });
  tg = await startTutorgauge({
    mode: 'cluster',
    processes: [['gateway'], ['replay', 'student', 'judge', 'metrics']],
    env: provider.env,
    config: ACTORS_CONFIG,
  });
  database = new pg.Pool({ connectionString: tg.postgres.url });
  broker = await connect({ servers: tg.nats.url });
  broker.subscribe('>', { callback: (_, message) => void (overheard += `${message.subject} ${message.string()}\n`) });
});
afterEach(async () => {
  await Promise.all([database?.end(), broker?.close()]);
  await Promise.all([tg?.stop(), provider.close()]);
});

test('raw identifiers reach no row, bus message, log line or model, from upload to score, and deleting leaves no text', async () => {
  const waiting = await tg.client.createDataset({
    body: { name: 'lessons', upload_id: await tg.upload(files), options },
  });
  expect(await countRows('upload_chunk')).toBe(1);
  expect(await everythingStored()).not.toMatch(new RegExp(`${PLANTED.source}|pelican`, 'i'));

  await tg.serve(['ingestion']);
  expect((await awaitJob(tg.client, waiting)).result).toMatchObject({ items: 1 });
  expect((await tg.build('refused', files)).failure.message).toMatch(PLANTED);
  expect([await countRows('upload'), await countRows('upload_chunk')]).toEqual([0, 0]);
  expect(await tg.run({ dataset: 'lessons', tutors: ['adaptive'], ...CAST })).toMatchObject({ status: 'complete' });

  const sent = provider.requests.map(({ text }) => text).join();
  const stored = await everythingStored();
  for (const text of [stored, sent]) expect(text).toContain('pelican');
  expect(overheard).toContain('tutorgauge.work.judge');
  expect(overheard).not.toContain('pelican');
  for (const text of [stored, sent, overheard, tg.place.output()]) expect(text).not.toMatch(PLANTED);
  for (const key of [tg.key, provider.env.OPENAI_API_KEY]) expect(stored + overheard).not.toContain(key);

  expect(stored).toContain('MOVE-');
  await tg.client.deleteDataset({ name: 'lessons' });
  expect(await everythingStored()).not.toMatch(/pelican|MOVE-/);
});

test("what has outlived its project's retention period goes, and so do an upload and its preview after an hour", async () => {
  await tg.serve(['ingestion']);
  await tg.build('old', files, { options });
  await tg.run({ dataset: 'old', tutors: ['human'] });
  await tg.run({ dataset: 'sample', tutors: ['human'] });
  await awaitJob(tg.client, await tg.client.createPreview({ upload: await tg.upload(files), body: options }));
  expect(await countRows('preview')).toBe(1);
  await tg.client.setProject({ name: 'default', body: { retention_days: 30 } });
  await database.query(`UPDATE dataset SET created_at = now() - interval '31 days' WHERE name = 'old'`);
  await database.query(`UPDATE upload SET created_at = now() - interval '61 minutes'`);
  await tg.processes.find(({ services }) => services.includes('ingestion')).stop();
  await tg.serve(['ingestion']);
  await until(async () => (await countRows('upload')) === 0);
  expect(await countRows('preview')).toBe(0);
  expect((await tg.client.listRuns()).items.map(({ dataset }) => dataset.name)).toEqual(['sample']);
  expect((await tg.client.listAudit({ name: 'default' })).items[0]).toMatchObject({
    actor: 'retention',
    action: 'dataset.delete',
    subject: 'old@1',
  });
});
