import { awaitJob } from '@tutorgauge/client';
import { startProvider, startTutorgauge } from '@tutorgauge/testing';
import pg from 'pg';
import yauzl from 'yauzl';

const PLANTED = /zuleika|okonjo|thaddeus|marchetti|ingrid|halvorsen|415-555-0142/i;
const ASIDE = 'Her name is Ingrid Halvorsen, call 415-555-0142.';
const LESSON = [
  'Thaddeus Marchetti: Hi Zuleika, what is three quarters of 12?',
  'Zuleika Okonjo: i dont know, i have not done it since March 4',
  'Thaddeus Marchetti: Start with one quarter.',
  'Zuleika Okonjo: 3, so it is 9',
  'Thaddeus Marchetti: Why does that work?',
].join('\n');
const files = { transcripts: { 'Zuleika.txt': LESSON } };
const options = { tutors: ['Thaddeus Marchetti'] };
const PROPOSED = { cut_turn: 2, label: 'rigor', situation: 'Ready for more.', action: '', result: '' };

let tg, provider, database, lead, colleague, viewer, stranger, ann, bob, cem;

beforeAll(async () => {
  const proposal = { decision_points: [{ turn_start: 1, turn_end: 3, ...PROPOSED }] };
  provider = await startProvider({ reply: () => ({ text: JSON.stringify(proposal) }) });
  const processes = [['gateway', 'ingestion', 'replay', 'student', 'judge', 'metrics']];
  tg = await startTutorgauge({ mode: 'cluster', processes, env: provider.env });
  database = new pg.Pool({ connectionString: tg.postgres.url });
  const roles = ['member', 'viewer', 'annotator', 'annotator', 'annotator'];
  const keys = await Promise.all([tg.makeKey('other', 'admin'), ...roles.map((role) => tg.makeKey('default', role))]);
  [stranger, colleague, viewer, ann, bob, cem] = keys.map(({ client }) => client);
  lead = tg.client;
});
afterAll(async () => {
  await database?.end();
  await Promise.all([tg?.stop(), provider?.close()]);
});

const awaitStatus = (request) => request.then(() => 200).catch((error) => error.problem.status);
const countRows = async (table) => (await database.query(`SELECT FROM ${table}`)).rowCount;
const frozen = async (name) => awaitJob(lead, await lead.freezeVotes({ name, body: {} }));
const listCounts = ({ counts }) => counts.map(({ count }) => count);
const audited = async () =>
  (await lead.listAudit({ name: 'default' })).items.map((each) => `${each.action} ${each.subject}`);

async function expectNoPlantedName() {
  const { rows } = await database.query(`SELECT tablename FROM pg_tables WHERE schemaname = 'public'`);
  expect(rows).toContainEqual({ tablename: 'vote' });
  for (const { tablename } of rows) {
    const values = (await database.query(`SELECT * FROM "${tablename}"`)).rows.flatMap(Object.values);
    const text = values.map((value) => (Buffer.isBuffer(value) ? value.toString('latin1') : JSON.stringify(value)));
    expect(`${tablename} ${text.join(' ')}`).not.toMatch(PLANTED);
  }
  expect(tg.place.output()).not.toMatch(PLANTED);
}

describe('a preview', () => {
  async function previewed(upload, body = {}) {
    const job = await awaitJob(lead, await lead.createPreview({ upload, body }));
    return { job, ...(await lead.getPreview({ upload })) };
  }

  it('lists the speakers, then the changes, to the uploader alone, and goes on confirming', async () => {
    const upload = await tg.upload(files);
    const first = await previewed(upload);
    expect(first.preview).toMatchObject({ without_tutor: 1, problem: expect.stringContaining('cannot be told') });
    expect(first.preview.speakers.map(({ name, turns }) => `${name} ${turns}`)).toEqual([
      'Thaddeus Marchetti 3',
      'Zuleika Okonjo 2',
    ]);

    const { job, preview } = await previewed(upload, options);
    expect(preview).toMatchObject({ without_tutor: 0, problem: null, transcripts: 1 });
    const { items } = await lead.listChanges({ upload });
    const change = items.find(({ place }) => place === 'turn 1');
    expect(change).toMatchObject({ before: 'Hi ', text: 'Zuleika', kind: 'name' });
    expect((await lead.listChanges({ upload, query: { cursor: '1', limit: 1 } })).items).toEqual([items[1]]);
    const doubtful = await lead.listChanges({ upload, query: { list: 'doubtful' } });
    expect(doubtful.items.map(({ text }) => text)).toContain('March 4');

    for (const { id } of [first.job, job]) expect(JSON.stringify(await colleague.getJob({ id }))).not.toMatch(PLANTED);
    for (const other of [colleague, stranger])
      for (const call of ['getPreview', 'listChanges', 'createPreview', 'discardUpload'])
        expect(await awaitStatus(other[call]({ upload, body: {} }))).toBe(404);
    await expectNoPlantedName();

    await awaitJob(lead, await lead.createDataset({ body: { name: 'confirmed', upload_id: upload, options } }));
    const { view } = await ann.getDatasetTask({ name: 'confirmed', position: '1' });
    expect(view.turns[0].rows[0].text).toBe(`Hi ${change.replacement}, what is three quarters of 12?`);
    expect([await countRows('preview'), await countRows('upload_chunk')]).toEqual([0, 0]);
  });

  it('tells of a file that cannot be read, and goes on discarding', async () => {
    const upload = await tg.upload({ transcripts: { 'empty.txt': ' ' } });
    expect((await previewed(upload)).preview.problem).toMatch(/^empty\.txt: it is empty/);
    await lead.discardUpload({ upload });
    expect([await countRows('preview'), await countRows('upload')]).toEqual([0, 0]);
  });
});

describe('moments', () => {
  const vote = (teacher, name, part, answer, handed_in = true) =>
    teacher.saveDatasetVote({ name, position: '1', body: { part, answer, handed_in } });
  const task = (teacher, name) => teacher.getDatasetTask({ name, position: '1' });
  const scaffolding = { cut_turn: 2, label: 'scaffolding', situation: 'Stuck.' };

  beforeAll(() => tg.build('unlabelled', files, { options }));

  it('are voted on blind, and frozen by majority without a real name', async () => {
    const name = 'lessons';
    await tg.build(name, files, { options });
    expect(await awaitStatus(lead.freezeVotes({ name, body: {} }))).toBe(400);
    const [, invented] = /Hi (\S+),/.exec((await task(ann, name)).view.turns[0].rows[0].text);
    const written = { ...scaffolding, situation: `${invented} is stuck. ${ASIDE}` };

    await vote(ann, name, '1:3', written, false);
    expect((await task(ann, name)).votes).toMatchObject([{ answer: written, handed_in: false }]);
    const before = await task(bob, name);
    expect(before.view.offered).toEqual([]);
    await vote(ann, name, '1:3', written);
    expect(await task(bob, name)).toEqual({
      ...before,
      note: '5 turns · 1 moment waiting for you',
      view: { ...before.view, offered: [{ part: '1:3', proposal: null }] },
    });

    await vote(bob, name, '1:3', written);
    await vote(cem, name, '1:3', { ...written, cut_turn: 3, label: 'rigor' });
    for (const teacher of [ann, bob]) await vote(teacher, name, '4:5', { ...written, cut_turn: 4, label: 'rigor' });
    await vote(cem, name, '2:2', scaffolding, false);
    const progress = await lead.getDatasetProgress({ name });
    // Of 5 votes, 2 are scaffolding and 3 rigor: alpha = 1 - (5 - 1) * 2 / (2 * 2 * 3).
    expect(progress.agreement).toMatchObject([{ value: expect.closeTo(1 / 3), n: 2 }]);
    expect(listCounts(progress)).toEqual([2, 0, 2, 1, 0]);

    expect((await frozen(name)).result).toMatchObject({ version: 2, counts: { scaffolding: 1, rigor: 1 } });
    const { scene } = await lead.getItem({ name, position: '1' });
    expect(scene.context).toHaveLength(2);
    expect(scene.rubric.hint).toMatch(new RegExp(`^${invented} is stuck\\. Her name is .+, call \\[PHONE\\]\\.$`));
    expect(await audited()).toContain('labels.freeze lessons');
    await expectNoPlantedName();

    await bob.withdrawDatasetVote({ name, position: '1', query: { part: '1:3' } });
    expect((await frozen(name)).result).toMatchObject({ version: 3, items: 1, counts: { rigor: 1 } });
    const listed = await ann.listDatasetCollections({ query: { limit: 1 } });
    expect(listed.items).toMatchObject([{ reference: 'lessons@1', tasks: 1 }]);
  });

  it.each([
    ['a span that runs backwards', '3:1', {}, 'START:END'],
    ['a span past the end', '1:9', {}, 'START:END'],
    ['a second spelling of a span', '01:3', {}, 'START:END'],
    ['a cut outside the span', '1:3', { cut_turn: 4 }, 'from 1 to 3'],
    ['a cut with nothing before it', '1:3', { cut_turn: 1 }, 'Nothing is said'],
    ['no label', '1:3', { label: null }, 'what the student needs'],
    ['no situation', '1:3', { situation: ' ' }, 'situation'],
    ['too long a text', '1:3', { action: 'a'.repeat(5001) }, '5000'],
  ])('refuse %s', async (_, part, changes, message) => {
    await expect(vote(ann, 'unlabelled', part, { ...scaffolding, ...changes })).rejects.toThrow(message);
  });

  it('take the same answer from a stale tab, and refuse another or a withdrawal', async () => {
    const send = (answer) =>
      cem.saveDatasetVote({
        name: 'unlabelled',
        position: '1',
        body: { part: '1:3', answer, handed_in: true, replaces: 0 },
      });
    await send(scaffolding);
    const { revision, ...again } = await send(scaffolding);
    expect(again).toMatchObject({ handed_in: true, answer: scaffolding });
    expect(await awaitStatus(send({ ...scaffolding, situation: 'Older.' }))).toBe(409);
    const withdraw = (replaces) =>
      cem.withdrawDatasetVote({ name: 'unlabelled', position: '1', query: { part: '1:3', replaces } });
    expect(await awaitStatus(withdraw(revision - 1))).toBe(409);
    expect((await task(cem, 'unlabelled')).votes).toMatchObject([{ answer: scaffolding }]);
    await withdraw(revision);
    await withdraw(revision);
    expect((await task(cem, 'unlabelled')).votes).toEqual([]);
  });

  it('that a model proposed are offered as its suggestion, and a teacher’s vote replaces it', async () => {
    const name = 'proposed';
    const built = await tg.build(name, files, { options, models: { propose: 'openai/proposer' } });
    expect(built.result.caveats.map(({ code }) => code)).toContain('model_labelled');
    expect((await task(ann, name)).view.offered).toEqual([{ part: '1:3', proposal: PROPOSED }]);
    await vote(ann, name, '1:3', scaffolding);
    const { result } = await frozen(name);
    expect(result.counts).toEqual({ scaffolding: 1 });
    expect(result.caveats.map(({ code }) => code)).not.toContain('model_labelled');
  });

  it('keep each role and project to its own', async () => {
    const name = 'guarded';
    await tg.build(name, files, { options });
    await vote(ann, name, '1:3', scaffolding);
    await vote(cem, name, '2:2', scaffolding, false);
    const asked = { name, position: '1', body: {} };
    for (const call of ['getDatasetProgress', 'freezeVotes', 'getItem', 'exportDataset', 'listRuns'])
      expect(await awaitStatus(ann[call](asked))).toBe(403);
    expect(await awaitStatus(viewer.getDatasetTask(asked))).toBe(403);
    for (const call of ['getDatasetCollection', 'listDatasetTasks', 'getDatasetTask', 'withdrawDatasetVote'])
      expect(await awaitStatus(stranger[call](asked))).toBe(404);
    expect((await stranger.listDatasetCollections()).items).toEqual([]);
    const posing = await cem.getDatasetTask({ ...asked, query: { teacher: 'Ann' } });
    expect(posing.votes.map(({ part }) => part)).toEqual(['2:2']);
  });

  it('lose their votes when their dataset is deleted', async () => {
    const name = 'deleted';
    const before = await countRows('vote');
    await tg.build(name, files, { options });
    await vote(ann, name, '1:3', scaffolding);
    expect((await frozen(name)).result).toMatchObject({ version: 2 });
    expect(await countRows('vote')).toBe(before + 1);
    await lead.deleteDataset({ name });
    expect(await countRows('vote')).toBe(before);
  });
});

describe('a case', () => {
  const name = 'sample-longterm';
  const memory = ['2025-03-04', '3', 'Unknown'].map((answer) => ({ query: 'What was done on 2025-03-04?', answer }));
  const vote = (expert, position, diagnosis, content) =>
    expert.saveDatasetVote({
      name,
      position,
      body: { answer: { memory, diagnosis, reason: ASIDE, content }, handed_in: true },
    });
  const readView = async (expert) => (await expert.getDatasetTask({ name, position: '1' })).view;

  it('is answered by two experts alone, and by an arbiter when they differ', async () => {
    const untouched = await lead.getItem({ name, position: '3' });
    const before = await readView(bob);
    expect(before).toMatchObject({ role: 'expert', opinions: [], scene: { gold: null } });
    await vote(ann, '1', 'Recall Failure', 'From Ann');
    expect(await readView(bob)).toEqual(before);
    expect((await frozen(name)).failure.message).toContain('No case is settled');

    await vote(bob, '1', 'Conceptual Gap', 'From Bob');
    expect(await readView(ann)).toMatchObject({ role: 'finished', opinions: [] });
    expect(await awaitStatus(ann.withdrawDatasetVote({ name, position: '1' }))).toBe(400);
    const { role, opinions } = await readView(cem);
    expect([role, ...opinions.map(({ diagnosis }) => diagnosis)]).toEqual([
      'arbiter',
      'Recall Failure',
      'Conceptual Gap',
    ]);
    expect(JSON.stringify(opinions)).not.toMatch(PLANTED);

    await vote(cem, '1', 'Conceptual Gap', 'The ruling');
    await vote(ann, '2', 'Procedural Error', 'The first reply');
    await vote(bob, '2', 'Procedural Error', 'The second reply');
    await vote(ann, '3', 'Transfer Deficit', 'Alone');
    const progress = await lead.getDatasetProgress({ name });
    expect(listCounts(progress)).toEqual([1, 0, 1, 1]);
    // They agree on one case of two, and would on one of four by chance.
    expect(progress.agreement).toMatchObject([{ value: expect.closeTo(1 / 3), n: 2 }]);

    const { result } = await frozen(name);
    const item = (position) => lead.getItem({ name: `${name}@${result.version}`, position });
    expect((await item('1')).scene).toMatchObject({
      memory,
      gold: { diagnosis: 'Conceptual Gap', content: 'The ruling' },
    });
    expect((await item('2')).scene.gold).toMatchObject({ source: 'experts', content: 'The first reply' });
    expect(await item('3')).toEqual(untouched);
    expect((await lead.getDataset({ name })).version).toBe(result.version);
    await expectNoPlantedName();

    const votes = await countRows('vote');
    await lead.deleteDataset({ name });
    expect(await countRows('vote')).toBe(votes - 6);
  });
});

describe('replays', () => {
  it('are labelled without tutor or verdict, and the majority calibrates a judge', async () => {
    const { id } = await tg.run({
      dataset: 'sample',
      sample: 4,
      tutors: ['builtin/always-tell', 'builtin/always-push'],
    });
    expect(await awaitStatus(lead.exportLabels({ id }))).toBe(400);
    const { items } = await ann.listRunTasks({ id });
    expect(items).toHaveLength(8);
    const task = await ann.getRunTask({ id, position: '1' });
    expect(Object.keys(task.view)).toEqual(['context', 'replay']);
    expect(JSON.stringify([items, task])).not.toMatch(/always-|builtin|verdict|gold/);

    const label = (teacher, position, scaffolding, rigor, handed_in = true) =>
      teacher.saveRunVote({
        id,
        position,
        body: { answer: { scaffolding, rigor, over_scaffolding: false }, handed_in },
      });
    await expect(label(ann, '1', true, null)).rejects.toThrow('all three');
    await Promise.all([label(ann, '1', true, false), label(bob, '1', true, true), label(cem, '1', false, false)]);
    await Promise.all([label(ann, '2', true, true), label(bob, '2', false, true), label(cem, '3', true, true, false)]);

    const zip = await yauzl.fromBufferPromise(Buffer.from(await (await lead.exportLabels({ id })).arrayBuffer()));
    let text = '';
    for await (const entry of zip.eachEntry())
      for await (const part of await zip.openReadStreamPromise(entry)) text += part;
    const rows = text
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(rows.map(({ labels }) => labels)).toEqual([
      { scaffolding: true, rigor: false, over_scaffolding: false },
      { scaffolding: null, rigor: true, over_scaffolding: false },
    ]);
    expect(rows[0].replay[0].text).toBe(task.view.replay[0].text);
    expect(await audited()).toContain(`labels.export ${id}`);

    const body = { upload_id: (await lead.uploadLabels({ id })).id, judge: 'builtin/rules' };
    const { result } = await awaitJob(lead, await lead.createCalibration({ body }));
    expect(result.labels).toMatchObject({ scaffolding: { n: 1 }, rigor: { n: 2 } });
    expect([await awaitStatus(ann.exportLabels({ id })), await awaitStatus(stranger.listRunTasks({ id }))]).toEqual([
      403, 404,
    ]);

    await lead.deleteRun({ id });
    expect(await countRows('vote WHERE run_id IS NOT NULL')).toBe(0);
  });
});
