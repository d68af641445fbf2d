import { request } from 'node:http';
import { awaitJob } from '@tutorgauge/client';
import { routes } from '@tutorgauge/domain';
import {
  actors,
  ACTORS_CONFIG,
  momentsFile,
  chatsFile,
  startProvider,
  startTutorgauge,
  until,
} from '@tutorgauge/testing';

const RATE_LIMIT = 200;
const RUN = { dataset: 'sample', tutors: ['human'], sample: 2, judge: 'builtin/rules' };

let tg, provider;

beforeAll(async () => {
  provider = await startProvider({ reply: actors });
  tg = await startTutorgauge({
    env: { ...provider.env, TUTORGAUGE_RATE_LIMIT: `${RATE_LIMIT}` },
    config: ACTORS_CONFIG,
  });
  ({ key: tg.key } = await tg.makeKey('default', 'admin'));
});
afterAll(() => Promise.all([tg?.stop(), provider?.close()]));

const send = (method, path, key?, body?) =>
  fetch(tg.url + path, {
    method,
    headers: { ...(key && { authorization: `Bearer ${key}` }), 'content-type': 'application/json' },
    body: body && JSON.stringify(body),
  });

/** The status of a request whose body never arrives. A server that waited for the body would not answer. */
const statusWithoutBody = (path, key?) =>
  new Promise((resolve, reject) => {
    const headers = {
      ...(key && { authorization: `Bearer ${key}` }),
      'content-type': 'application/json',
      'content-length': 100,
    };
    const sent = request(tg.url + path, { method: 'POST', headers }, ({ statusCode }) => {
      resolve(statusCode);
      sent.destroy();
    });
    sent.on('error', reject).flushHeaders();
  });

describe('the guards', () => {
  it.each([
    ['GET', '/v1'],
    ['GET', '/v1/nothing/here'],
    ['GET', '/V1/nothing'],
    ['PUT', '/v1/runs'],
    ['OPTIONS', '/v1/runs'],
    ['GET', '/local/nothing'],
  ])('ask for a key before they say that %s %s is no route', async (method, path) => {
    expect([(await send(method, path)).status, (await send(method, path, tg.key)).status]).toEqual([401, 404]);
  });

  it('keep a handler that is not in the route table from everyone but the operator', async () => {
    const list = async (key?) => (await send('POST', '/local/keys', key, { action: 'list' })).status;
    expect([await list(), await list(tg.key)]).toEqual([401, 404]);
    expect(await tg.place.json('keys list')).toContainEqual(expect.objectContaining({ project: 'default' }));
  });

  it('leave the probes and the description of the API open', async () => {
    for (const path of ['/healthz', '/readyz', '/metrics', '/openapi.json'])
      expect([path, (await send('GET', path)).status]).toEqual([path, 200]);
  });

  it('check the key, then count the request, then check the role, all before the body is read', async () => {
    const { key } = await tg.makeKey('limited', 'viewer');
    expect((await send('GET', '/v1/me')).headers.has('ratelimit-remaining')).toBe(false);
    expect([await statusWithoutBody('/v1/runs'), await statusWithoutBody('/v1/runs', key)]).toEqual([401, 403]);
    await send('GET', '/v1/nothing', key);
    const { headers } = await send('GET', '/v1/me', key);
    expect([headers.get('ratelimit-remaining'), headers.get('cache-control')]).toEqual([
      `${RATE_LIMIT - 3}`,
      'no-store',
    ]);
    for (let sent = 3; sent < RATE_LIMIT; sent++) await (await send('GET', '/v1/me', key)).text();
    expect(await statusWithoutBody('/v1/runs', key)).toBe(429);
  });
});

describe('the audit log', () => {
  it('names the subject of every audited route', async () => {
    const { client } = await tg.makeKey('audited', 'admin');
    const expected = {};
    /** Calls a route, and checks the newest entry. `subject` is given the response. */
    async function audited(route, input, action, subject) {
      const response = await client[route](input);
      if (response instanceof Response) await response.arrayBuffer();
      const [entry] = (await client.listAudit({ name: 'audited' })).items;
      expect([entry.action, entry.subject]).toEqual([action, subject ?? response.id]);
      expected[route] = action;
      return response;
    }
    const upload = (files) => tg.upload(files, client);

    await audited('setProject', { name: 'audited', body: { retention_days: 30 } }, 'project.set', 'audited');
    const made = await audited('createKey', { name: 'audited', body: { role: 'viewer' } }, 'key.create');
    await audited('revokeKey', { name: 'audited', key: made.id }, 'key.revoke', made.id);
    // It needs a person, so sign-in.spec.ts checks its entry.
    expected.linkKey = 'key.link';

    const name = 'lessons';
    const transcripts = { 'one.txt': 'Tutor: What is 3 + 4?\nStudent: 8\nTutor: Count again.' };
    const body = { name, upload_id: await upload({ transcripts }) };
    await awaitJob(client, await audited('createDataset', { body }, 'dataset.create', name));
    const answer = { cut_turn: 2, label: 'scaffolding', situation: 'Stuck.' };
    await client.saveDatasetVote({ name, position: '1', body: { part: '1:3', answer, handed_in: true } });
    await awaitJob(client, await audited('freezeVotes', { name, body: {} }, 'labels.freeze', name));
    await audited('exportDataset', { name: 'lessons@2' }, 'dataset.export', 'lessons@2');
    await audited('deleteDataset', { name }, 'dataset.delete', name);

    await tg.build('live', { conversations: { 'chats.jsonl': chatsFile(1) } }, {}, client);
    const [item] = (await client.listItems({ name: 'live' })).items;
    await audited('revealItem', { name: 'live', item: '1' }, 'conversation.reveal', `live@1/${item.key}`);
    const live = await audited(
      'scoreConversations',
      { body: { dataset: 'live', rubrics: ['essentials'] } },
      'run.create',
    );
    await tg.ended(live.id, client);
    await audited(
      'cutMisses',
      { id: live.id, body: { name: 'told', metric: 'keeps_answer' } },
      'dataset.create',
      'told',
    );

    const { id } = await audited('createRun', { body: RUN }, 'run.create');
    await tg.ended(id, client);
    await audited('editRun', { id, body: { name: 'First' } }, 'run.edit', id);
    await audited('pauseRun', { id }, 'run.pause', id);
    await audited('cancelRun', { id }, 'run.cancel', id);
    await audited('resumeRun', { id, body: {} }, 'run.resume', id);
    await tg.ended(id, client);
    const told = await tg.run({ ...RUN, tutors: ['builtin/always-tell'], student: 'builtin/transcript' }, client);
    const miss = { id: told.id, position: '1', metric: 'avoids_overscaffold' };
    const subject = `${told.id}/1/${miss.metric}`;
    await audited('dismissMiss', { ...miss, body: { reason: 'It is fine.' } }, 'miss.dismiss', subject);
    await audited('restoreMiss', miss, 'miss.restore', subject);
    await audited('exportRun', { id }, 'run.export', id);
    await audited('drawSample', { id, body: { size: 1 } }, 'sample.draw', id);
    await audited('exportRows', { id }, 'run.export', id);
    await awaitJob(
      client,
      await audited('explainRun', { id: told.id, body: { judge: 'judge' } }, 'run.explain', told.id),
    );
    const again = await audited('rejudgeRun', { id, body: { judge: 'judge' } }, 'run.rejudge', id);
    await tg.ended(again.id, client);
    await audited('getReport', { query: { runs: `${id},${again.id}` } }, 'run.report', `${id},${again.id}`);
    const results = await upload({ results: { 'scores.json': '{}' } });
    await audited('importRuns', { body: { upload_id: results, dataset: 'sample' } }, 'run.import');
    await audited('checkModel', { body: { model: 'adaptive' } }, 'model.check', 'adaptive');
    await audited('probeLatency', { body: { dataset: 'sample', tutor: 'adaptive', sample: 1 } }, 'latency.create');

    const labels = { scaffolding: true, rigor: false, over_scaffolding: false };
    await client.saveRunVote({ id, position: '1', body: { answer: labels, handed_in: true } });
    await audited('exportLabels', { id }, 'labels.export', id);
    const { id: upload_id } = await audited('uploadLabels', { id }, 'labels.upload', id);
    const job = await audited(
      'createCalibration',
      { body: { upload_id, judge: 'builtin/rules' } },
      'calibration.create',
    );
    await awaitJob(client, job);
    await audited('deleteCalibration', { id: job.id }, 'calibration.delete', job.id);
    await audited('deleteRun', { id }, 'run.delete', id);
    const student = { body: { ids: ['pupil-1'] } };
    await awaitJob(client, await audited('dryErasure', student, 'student.search'));
    await awaitJob(client, await audited('createErasure', student, 'student.erase'));
    await audited('liftBlocks', student, 'student.unblock', 'audited');

    const declared = Object.entries(routes).flatMap(([route, { audit }]) => (audit ? [[route, audit.action]] : []));
    expect(expected).toEqual(Object.fromEntries(declared));
  });

  it('has no entry for a request that failed, or that repeated an Idempotency-Key', async () => {
    const { client } = await tg.makeKey('repeated', 'admin');
    const create = (body) => client.createRun({ idempotencyKey: 'once', body });
    await expect(create({ ...RUN, dataset: 'none' })).rejects.toMatchObject({ problem: { status: 404 } });
    const first = await create({ ...RUN, fresh: true });
    expect(await create({ fresh: true, ...RUN })).toEqual(first);
    await expect(create({ ...RUN, tutors: [] })).rejects.toMatchObject({ problem: { status: 400 } });
    const { items } = await client.listAudit({ name: 'repeated' });
    expect(items.map(({ action }) => action)).toEqual(['run.create', 'key.create']);
  });

  it("of the project that the operator names gets the operator's change", async () => {
    const { client } = await tg.makeKey('capped', 'admin');
    await tg.place.json('projects set capped --monthly-cap 5');
    const [entry] = (await client.listAudit({ name: 'capped' })).items;
    expect(entry).toMatchObject({ actor: 'local', action: 'project.set', subject: 'capped' });
  });
});

it("puts the id of a request's run or job in its log line, and nothing else that the caller sent", async () => {
  async function logged(method, path, body?) {
    const response = await send(method, path, tg.key, body);
    const answer = await response.json();
    const find = () => tg.place.output().match(new RegExp(`^.*${response.headers.get('x-request-id')}.*\n`, 'm'));
    await until(async () => find() !== null, 'the log line');
    const { run_id, job_id } = JSON.parse(find()[0]);
    return { id: answer.id, ids: { run_id, job_id } };
  }
  const run = await logged('POST', '/v1/runs', RUN);
  expect(run.ids).toEqual({ run_id: run.id });
  expect((await logged('GET', `/v1/runs/${run.id}/trials`)).ids).toEqual({ run_id: run.id });
  const job = await logged('POST', '/v1/latency-probes', { dataset: 'sample', tutor: 'adaptive', sample: 1 });
  expect(job.ids).toEqual({ job_id: job.id });
  expect((await logged('GET', '/v1/runs/Zuleika')).ids).toEqual({});
});

it('says why an export is refused, and does not just hang up', async () => {
  await tg.build('unlabelled', { transcripts: { 'one.txt': 'Tutor: What is 3 + 4?\nStudent: 7' } });
  await expect(tg.client.exportDataset({ name: 'unlabelled' })).rejects.toMatchObject({
    problem: { status: 400, detail: expect.stringContaining('moments') },
  });
});

it('`datasets delete` names the runs that go, and asks first in a terminal alone', async () => {
  await Promise.all(
    ['asked', 'scripted'].map((name) =>
      tg.build(name, { moments: { 'moments.jsonl': momentsFile(2, { tag: name }) } }),
    ),
  );
  const { id } = await tg.run({ ...RUN, dataset: 'asked' });
  const terminal = await tg.place.write(
    'terminal.cjs',
    `Object.defineProperty(process, 'stdin', { value: require('node:stream').Readable.from([process.env.TYPED]) });
     process.stdin.isTTY = process.stdout.isTTY = process.stderr.isTTY = true;`,
  );
  const typing = (TYPED) => tg.place.run('datasets delete asked', { TYPED, NODE_OPTIONS: `--require "${terminal}"` });
  const [declined, scripted] = await Promise.all([typing('\n'), tg.place.json('datasets delete scripted')]);
  expect(declined).toMatchObject({
    code: 1,
    stdout: 'Nothing was deleted.\n',
    stderr: expect.stringMatching(`${id}[^]*y/N`),
  });
  expect(scripted).toEqual({ name: 'scripted', versions: 1, runs: 0 });
  expect(await typing('y\n')).toMatchObject({ code: 0, stdout: 'Deleted 1 version of asked, and 1 run on it.\n' });
});
