import { text as readText } from 'node:stream/consumers';
import { awaitJob } from '@tutorgauge/client';
import { actors, ACTORS_CONFIG, CAST, chatRecord, startProvider, startTutorgauge, until } from '@tutorgauge/testing';
import { buildLog, QUESTIONS } from '@tutorgauge/testing/longterm';
import pg from 'pg';
import { fromBufferPromise } from 'yauzl';

const MARKER = 'pelican';
const CHILD = 'pupil-7781';
/** Lesson, student, and what the lesson is about. The child has the second and the fourth. */
const LESSONS = [
  ['mon', 'pupil-1', 'apple'],
  ['tue', CHILD, MARKER],
  ['wed', 'pupil-2', 'cherry'],
  ['thu', CHILD, `big ${MARKER}`],
  ['fri', 'pupil-3', 'lemon'],
];
const transcripts = [
  'transcript_id,student_id,speaker,text',
  ...LESSONS.flatMap(([id, student, topic]) =>
    [
      `Tutor,What is three quarters of the ${topic}?`,
      `${student === CHILD ? 'Zuleika Okonjo' : 'Ben Marsh'},i dont know about the ${topic}`,
      'Tutor,Start with one quarter.',
    ].map((turn) => `${id},${student},${turn}`),
  ),
].join('\n');
const annotations = [
  'transcript_id,annotator_id,turn_start,turn_end,cut_turn,label,situation',
  ...LESSONS.map(
    ([id, , topic]) => `${id},ada,1,3,2,${topic === 'lemon' ? 'rigor' : 'scaffolding'},Stuck on the ${topic}`,
  ),
].join('\n');
/** The tutor gives the answer away in the first, fifth and ninth. The child has the first two. */
const chats = Array.from({ length: 10 }, (_, index) => {
  const record = JSON.stringify({ ...chatRecord(index), ...(index < 2 && { student_id: CHILD }) });
  return index < 2 ? record.replaceAll('pears', `${MARKER}s`) : record;
}).join('\n');
const FILES = {
  lessons: { transcripts: { 'lessons.csv': transcripts }, annotations: { 'votes.csv': annotations } },
  live: { conversations: { 'chats.jsonl': chats } },
  log: { answers: { 'answers.csv': buildLog('pupil-1', CHILD) }, questions: { 'questions.csv': QUESTIONS } },
};
const OPTIONS = { lessons: {}, live: {}, log: { min_records: 5, min_days: 0, keep_ids: true } };
const USAGE = { input_uncached: 5000, cache_read: 0, cache_write: 0, output: 500, reasoning: 0 };

let provider, tg, database;

/** Every model repeats the marker when it is shown it, and each call costs one cent. */
function reply(request) {
  const echo = request.text.includes(MARKER) ? ` ${MARKER}` : '';
  const pattern = { title: `Pushes${echo}`, description: `It pushes${echo}.`, suggestion: 'Help first.' };
  if (request.schema?.properties?.patterns) return { text: JSON.stringify({ patterns: [pattern] }), usage: USAGE };
  const text = actors(request);
  return { text: text && (request.schema ? text.replaceAll('ABOUT', `ABOUT${echo}`) : text + echo), usage: USAGE };
}

beforeAll(async () => {
  provider = await startProvider({ reply });
  tg = await startTutorgauge({
    mode: 'cluster',
    processes: [['gateway', 'replay', 'student', 'judge'], ['ingestion'], ['metrics']],
    env: { ...provider.env, TUTORGAUGE_LEASE_SECONDS: '3' },
    config: ACTORS_CONFIG,
  });
  database = new pg.Pool({ connectionString: tg.postgres.url });
});
beforeEach(() => {
  Object.assign(provider.options, { reply, holdBatches: false });
  provider.requests.length = 0;
});
afterEach(() => database.query(`DELETE FROM dataset; DELETE FROM job; DELETE FROM block; DELETE FROM spending`));
afterAll(async () => {
  await database?.end();
  await Promise.all([tg?.stop(), provider?.close()]);
});

async function finished(starting) {
  const { result, failure } = await awaitJob(tg.client, await starting);
  expect(failure).toBeNull();
  return result;
}
const build = (name) => finished(tg.build(name, FILES[name], { options: OPTIONS[name] }));
const erase = (...ids) => finished(tg.client.createErasure({ body: { ids } }));
const play = (more) => ({ dataset: 'lessons', tutors: ['pusher'], scorer: 'blind', ...CAST, ...more });
const listTrials = async (id) => (await tg.client.listTrials({ id, query: { limit: 500 } })).items;
const countRows = async (table) => (await database.query(`SELECT FROM ${table}`)).rowCount;

async function tablesWith(pattern) {
  const { rows } = await database.query(`SELECT tablename FROM pg_tables WHERE schemaname = 'public' ORDER BY 1`);
  const found = [];
  for (const { tablename } of rows)
    if ((await database.query(`SELECT FROM "${tablename}" t WHERE t::text ~* $1`, [pattern])).rowCount)
      found.push(tablename);
  return found;
}

/** An archive's texts, by name. */
async function unzip(response) {
  const [zip, files] = [await fromBufferPromise(Buffer.from(await response.arrayBuffer())), {}];
  for await (const entry of zip.eachEntry())
    files[entry.fileName] = await readText(await zip.openReadStreamPromise(entry));
  return files;
}

/** Those of these paths whose response has the marker. An archive is unpacked. */
async function pathsWithMarker(paths) {
  const found = [];
  for (const path of paths) {
    const response = await fetch(`${tg.url}/v1/${path}`, { headers: { authorization: `Bearer ${tg.key}` } });
    expect([path, [200, 404].includes(response.status)]).toEqual([path, true]);
    const isArchive = response.headers.get('content-type').includes('zip');
    const body = isArchive ? JSON.stringify(await unzip(response)) : await response.text();
    if (body.includes(MARKER)) found.push(path);
  }
  return found;
}

test("a marker in one child's lessons is in no table, export, report or response after the erasure", async () => {
  const { client } = tg;
  await Promise.all(['lessons', 'live', 'log'].map(build));
  const span = { cut_turn: 2, label: 'scaffolding', situation: 'Stuck.' };
  for (const position of ['1', '2', '3'])
    await client.saveDatasetVote({ name: 'lessons', position, body: { part: '1:3', answer: span, handed_in: true } });
  await finished(client.freezeVotes({ name: 'lessons', body: {} }));
  const [pusher, adaptive] = await Promise.all([tg.run(play()), tg.run(play({ tutors: ['adaptive'] }))]);
  const { id } = pusher;
  const rejudge = async (judge) => tg.ended((await client.rejudgeRun({ id, body: { judge } })).id);
  const rejudged = await rejudge('second-judge');
  const upload_id = await tg.upload({ results: await unzip(await client.exportRun({ id })) });
  const imported = await tg.ended(
    (await finished(client.importRuns({ body: { upload_id, dataset: 'lessons' } }))).run_id,
  );
  const scored = await tg.ended(
    (await client.scoreConversations({ body: { dataset: 'live', rubrics: ['essentials'] } })).id,
  );
  await finished(client.cutMisses({ id: scored.id, body: { name: 'missed', metric: 'keeps_answer' } }));
  await client.dismissMiss({ id: scored.id, position: '1', metric: 'keeps_answer', body: { reason: MARKER } });
  await client.drawSample({ id: scored.id, body: { size: 10 } });
  for (let position = 1; position <= 10; position++)
    await client.saveSampleVote({ id: scored.id, position: String(position), body: { answer: {} } });
  const answer = { scaffolding: true, rigor: false, over_scaffolding: false };
  const tasks = ['1', '2', '3', '4', '5'];
  for (const position of tasks) await client.saveRunVote({ id, position, body: { answer, handed_in: true } });
  const labels = await client.uploadLabels({ id });
  const calibration = await finished(client.createCalibration({ body: { upload_id: labels.id, judge: 'judge' } }));
  const explanation = await awaitJob(client, await client.explainRun({ id, body: {} }));
  const waiting = await tg.upload(FILES.lessons);
  await finished(client.createPreview({ upload: waiting, body: {} }));

  const runs = [pusher, adaptive, rejudged, imported, scored];
  const paths = [
    ...runs.flatMap((run) => [`runs/${run.id}/trials`, `runs/${run.id}/trials/2`, `report?runs=${run.id}`]),
    ...['lessons@1', 'lessons@2', 'live'].flatMap((name) => [`datasets/${name}/items/2`, `datasets/${name}/items`]),
    ...['export', 'labelling/tasks', 'labelling/export'].map((part) => `runs/${id}/${part}`),
    ...['datasets/lessons/export', 'datasets/missed/export', 'datasets/missed/items/1'],
    ...['datasets/lessons/labelling/tasks/2', `runs/${scored.id}/dismissals`, `runs/${scored.id}/sample/tasks`],
    ...[`calibrations/${calibration.id}`, `explanations/${explanation.id}`, `jobs/${calibration.id}`],
    `uploads/${waiting}/preview/transcripts/2`,
  ];
  expect(await pathsWithMarker(paths)).toEqual(paths);
  expect(await tablesWith(MARKER)).toEqual(['attachment', 'call', 'item', 'job', 'trial']);
  const { students } = (await database.query(`SELECT students FROM item WHERE data ~ $1 LIMIT 1`, [MARKER])).rows[0];
  const readKept = (run) => Promise.all(['3', '5'].map((position) => client.getTrial({ id: run.id, position })));
  const readTasks = async () => (await client.listRunTasks({ id })).items;
  const before = {
    trials: await Promise.all(runs.map(readKept)),
    tasks: await readTasks(),
    usage: await client.getUsage({ name: 'default' }),
  };
  await client.compare({ query: { a: id, b: adaptive.id } });

  const counts = (name, version, items, transcripts, runs, trials, votes) => ({
    ...{ name, version, items, transcripts, group_lessons: 0, runs, trials, votes },
  });
  const found = {
    ids: [{ outcome: 'found', found_as: ['student'] }],
    datasets: [
      counts('lessons', 1, 2, 2, 0, 0, 1),
      counts('lessons', 2, 2, 2, 4, 8, 2),
      counts('live', 1, 2, 2, 1, 2, 2),
      counts('log', 1, 1, 0, 0, 0, 0),
      counts('missed', 1, 1, 0, 0, 0, 0),
    ],
    calibration_rows: 2,
    uploads: 1,
  };
  expect(await tg.json(`students erase ${CHILD} --dry-run`)).toMatchObject(found);
  expect(await tablesWith(MARKER)).toContain('item');
  expect(await tg.json(`students erase ${CHILD} --yes`)).toMatchObject(found);

  expect(await pathsWithMarker(paths)).toEqual([]);
  expect(await tablesWith(`${MARKER}|${CHILD}|${students[0]}`)).toEqual([]);
  // These are sealed, so they are counted: two votes on transcripts, three on replays and eight on the sample.
  expect(await Promise.all(['vote', 'dismissal', 'upload', 'preview'].map(countRows))).toEqual([13, 0, 0, 0]);
  expect((await client.listAudit({ name: 'default' })).items.map(({ action }) => action)).toContain('student.erase');

  expect(await Promise.all(runs.map(readKept))).toEqual(before.trials);
  expect(await readTasks()).toEqual(before.tasks.filter(({ title }) => !title.includes(MARKER)));
  expect(await client.getUsage({ name: 'default' })).toEqual(before.usage);
  expect((await client.getCalibration({ id: calibration.id })).disagreements).toHaveLength(3 * 2);
  for (const run of runs) {
    expect(await client.getRun({ id: run.id })).toMatchObject({
      ...{ status: 'complete', erased_items: 2, scored: run.scored - 2, cost_usd: run.cost_usd },
      cells: [{ cost_per_conversation_usd: run.cells[0].cost_per_conversation_usd }],
      caveats: expect.arrayContaining([{ code: 'items_erased', text: expect.stringMatching(/^2 of the run's/) }]),
    });
  }
  // Three of ten conversations gave the answer away, and one of those was the child's.
  const { points } = await client.trend({ body: { metric: 'keeps_answer', by: 'month' } });
  expect(points).toMatchObject([{ value: 6 / 8, n: 8 }]);
  const gate = await client.gate({ body: { run: scored.id, max_misses: { keeps_answer: 2 } } });
  expect(gate).toMatchObject({ holds: true, cells: [{ scored: 8 }] });
  const { boards } = await client.leaderboard({ query: { dataset: 'lessons' } });
  expect(boards.flatMap(({ rows }) => rows.map((row) => row.scored))).toEqual([3, 3, 3, 3]);
  const { pairs } = await client.compare({ query: { a: id, b: adaptive.id } });
  expect(pairs).toMatchObject([{ a: { scored: 3 }, b: { scored: 3 } }]);
  expect(await client.createRun({ body: play() })).toMatchObject({ id, start: 'reused' });
  expect((await rejudge('adaptive')).agreement).toMatchObject({ rigor: { n: 3, agreed: 1 } });
});

test('an erased id is left out of every kind of upload, until its block is lifted', async () => {
  const whole = await build('lessons');
  const run = await tg.run(play());
  const release = await unzip(await tg.client.exportDataset({ name: 'lessons' }));
  const moments = { moments: { 'moments.jsonl': release['moments.jsonl'] } };
  await erase(CHILD);

  const leftOut = ({ items, findings }) => [items, findings.find(({ title }) => title === 'Blocked ids')?.figures];
  const built = [
    ...(await Promise.all(['lessons', 'live', 'log'].map(build))),
    await finished(tg.build('again', moments)),
  ];
  const upload = await tg.upload(FILES.lessons);
  await finished(tg.client.createPreview({ upload, body: {} }));
  const { preview } = await tg.client.getPreview({ upload });
  expect([...built, preview].map(leftOut)).toEqual(
    [
      [3, 2],
      [8, 2],
      [1, 1],
      [3, 2],
      [3, 2],
    ].map(([items, left_out_as_erased]) => [items, { left_out_as_erased }]),
  );
  expect(JSON.stringify(preview)).not.toMatch(/Zuleika/);
  expect(await tablesWith(`${MARKER}|${CHILD}`)).toEqual([]);

  expect(await tg.json(`students unblock ${CHILD}`)).toMatchObject({ lifted: 1, blocked: 0 });
  const restored = await build('lessons');
  expect(leftOut(restored)).toEqual([whole.items, undefined]);
  const again = await tg.run(play());
  expect([again.id === run.id, again.scored]).toEqual([false, 5]);
});

test('a sample is the same after an erasure, without the erased items', async () => {
  await build('lessons');
  const sample = async (tutor) =>
    (await listTrials((await tg.run(play({ tutors: [tutor], sample: 3 }))).id)).map(({ item }) => item);
  const [first, ...others] = await sample('pusher');
  await erase(LESSONS[first - 1][0]);
  expect(await sample('adaptive')).toEqual(others);
});

test("a run goes on beside an erasure, and pays for the child's calls that were in flight", async () => {
  await build('lessons');
  let release;
  const held = new Promise((resolve) => (release = resolve));
  provider.options.reply = (request) => held.then(() => reply(request));
  const { id } = await tg.client.createRun({ body: play() });
  await until(() => provider.requests.length === 5);
  await erase(CHILD);
  release();
  expect(await tg.ended(id)).toMatchObject({ status: 'complete', planned: 3, scored: 3, erased_items: 2 });
  expect(provider.requests.filter(({ text }) => text.includes(MARKER))).toHaveLength(2);
  expect((await tg.client.getRun({ id })).cost_usd).toBeCloseTo(provider.requests.length / 100);
  expect(await tablesWith(MARKER)).toEqual([]);
});

test("a batch that the provider has is billed whole, and the child's answers are not stored", async () => {
  await build('lessons');
  provider.options.holdBatches = true;
  const { id } = await tg.client.createRun({ body: play({ tutors: ['human'], student: undefined, batch: true }) });
  const batch = await until(() => provider.batches[0]);
  expect(batch.requests).toHaveLength(5);
  await erase(CHILD);
  expect(await tablesWith(MARKER)).toEqual([]);
  await batch.end();
  expect(await tg.ended(id)).toMatchObject({ status: 'complete', scored: 3 });
  await until(async () => (await countRows('batch_request')) === 0);
  expect((await tg.client.getRun({ id })).cost_usd).toBeCloseTo(5 / 100 / 2);
  expect(await tablesWith(MARKER)).toEqual([]);
});

test('a build that is under way starts again without the child', async () => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  provider.options.reply = () => held.then(() => undefined);
  const building = tg.build('lessons', FILES.lessons, { models: { persona: 'judge' } });
  await until(() => provider.requests.some(({ text }) => text.includes(MARKER)));
  await erase(CHILD);
  release();
  expect(await finished(building)).toMatchObject({ items: 3 });
  expect(await tablesWith(MARKER)).toEqual([]);
});

test('an erasure whose worker dies is finished by the next, with its report', async () => {
  await build('lessons');
  const { id } = await tg.run(play());
  const kill = (service) => tg.processes.find(({ services }) => services.includes(service)).stop('SIGKILL');
  await kill('metrics');
  const started = tg.client.createErasure({ body: { ids: [CHILD] } });
  await until(async () => (await countRows('item')) === 3);
  await kill('ingestion');
  await tg.serve(['ingestion', 'metrics']);
  expect(await finished(started)).toMatchObject({ datasets: [{ items: 2, trials: 2 }] });
  expect(await tg.client.getRun({ id })).toMatchObject({ scored: 3 });
});

test('transcripts and answer logs are erased without the columns that release 0.1.0 left empty', async () => {
  await Promise.all(['lessons', 'log'].map(build));
  await database.query(
    `UPDATE item SET students = '{}', transcript = NULL; DELETE FROM attachment WHERE name = 'speakers'`,
  );
  expect((await erase(CHILD, 'mon')).datasets).toMatchObject([
    { name: 'lessons', items: 3, transcripts: 3 },
    { name: 'log', items: 1 },
  ]);
  expect(await tablesWith(`${MARKER}|${CHILD}|apple`)).toEqual([]);
});

test("a speaker's name lists transcripts and erases nothing, and one is then erased by its stored id", async () => {
  await build('lessons');
  const { ids, datasets } = await tg.json('students erase Zuleika --yes', 2);
  expect([datasets, await countRows('block')]).toEqual([[], 0]);
  expect(ids).toMatchObject([{ outcome: 'name', candidates: [{ position: 2 }, { position: 4 }] }]);
  expect((await tg.json(`students erase ${CHILD}`, 2)).error).toMatch(/--yes/);
  const [{ id }] = ids[0].candidates;
  expect((await erase(id)).datasets).toMatchObject([{ items: 1, transcripts: 1 }]);
  expect(await tablesWith(id)).toEqual([]);
  expect(await build('lessons')).toMatchObject({ items: 4 });
});

test('a run that loses every item stays, passes no gate, and a second erasure finds nothing', async () => {
  await build('lessons');
  const { id } = await tg.run(play());
  await erase(...LESSONS.map(([lesson]) => lesson));
  expect(await tg.client.getRun({ id })).toMatchObject({ planned: 0, erased_items: 5, cells: [{ scored: 0 }] });
  expect(await tg.client.gate({ body: { run: id, min: { adaptivity: 0 } } })).toMatchObject({ holds: false });
  expect((await tg.client.leaderboard()).boards).toMatchObject([{ rows: [{ rank: null }] }]);
  expect(await erase('mon')).toMatchObject({ datasets: [], ids: [{ text: expect.stringMatching(/earlier erasure/) }] });
  expect(await tg.client.countBlocks()).toEqual({ blocked: 5 });
});
