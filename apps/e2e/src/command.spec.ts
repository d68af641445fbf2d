import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { momentsFile, printed, startProvider, Workplace } from '@tutorgauge/testing';

let provider, place, server;
const read = (name) => readFile(join(place.dir, name), 'utf8');

beforeAll(async () => {
  provider = await startProvider();
  place = await Workplace.create(provider.env);
  await place.write('tutorgauge.yaml', {
    models: { '=cmd': { model: 'openai/any' } },
    modes: { kind: 'prompts/kind.md' },
  });
  await place.write('prompts/kind.md', '\ufeffBe KIND.');
  [server] = await printed(place.spawn('serve --port 0'), /http:\/\/127\.0\.0\.1:\d+/);
});
afterAll(() => Promise.all([place.remove(), provider.close()]));

const remote = (args, env) => place.run(`${args} --server ${server}`, env);

test('--help touches no data', async () => {
  expect((await place.run('run --help --data-dir untouched')).stdout).toContain('--tutors');
  expect(existsSync(join(place.dir, 'untouched'))).toBe(false);
});

test.each([
  ['run --dataset sample', /--tutors/],
  ['run --dataset sample --tutors human --sample 0', /whole number/],
  ['run --dataset nothing --tutors human', /no dataset "nothing"/],
  ['run --dataset ./nothing.jsonl --tutors human', /Cannot read/],
  ['run --dataset sample --tutors builtin/always-wrong', /builtin\/always-tell/],
  ['run --dataset sample --tutors human --history 5', /does not take --history/],
  ['datasets create x --moments a --keep-ids', /--keep-ids goes with --answers/],
  ['gate none --min rigor', /METRIC=X/],
])('%s exits 2 with one JSON value and the cause', async (args, cause) => {
  const { code, stdout, stderr } = await remote(`${args} --json`);
  expect([code, JSON.parse(stdout).error, stderr]).toEqual([
    2,
    expect.stringMatching(cause),
    expect.stringMatching(cause),
  ]);
});

test('refuses half a cluster, and a config with a wrong field', async () => {
  expect((await place.json('runs list', 2, { NATS_URL: 'nats://127.0.0.1:1' })).error).toMatch(
    /NATS_URL is set and DATABASE_URL is not/,
  );
  await place.write('wrong.yaml', 'models:\n  mine: { model: openai/x, base-url: nowhere }');
  expect((await place.json('runs list --config wrong.yaml', 2)).error).toMatch(/wrong\.yaml: models\.mine.*base-url/);
});

test("prints a readable result and a trial, and keeps a model's text as text in the terminal and the spreadsheet", async () => {
  provider.options.reply = () => 'Why is \u001b[2Jthat?';
  await place.write('mine.md', 'Be BRIEF.');
  const parts = '--student builtin/transcript --judge builtin/rules';
  const { code, stdout, stderr } = await remote(
    `run --dataset sample --sample 4 --tutors =cmd --modes kind brief=mine.md ${parts} --out out`,
  );
  expect(code).toBe(0);
  expect(stdout).toMatch(/Appropriate Rigor +\d\.\d{3} \[\d\.\d{3}, \d\.\d{3}\]/);
  expect(stdout).toMatch(/Planned, scored, failed +4, 4, 0 +4, 4, 0/);
  expect(stderr).toContain('8/8 scored, 0 failed');
  expect(new Set(provider.requests.map(({ text }) => /^Be \w+/m.exec(text)[0]))).toEqual(
    new Set(['Be KIND', 'Be BRIEF']),
  );
  expect(await read('out/leaderboard.csv')).toMatch(/\n'=cmd,,kind,4,/);

  const trial = (await remote(`runs show ${/Run (\w+)/.exec(stdout)[1]} --trial 1`)).stdout;
  expect(trial).toContain('[2Jthat?');
  expect(trial).not.toContain('\u001b');
});

test('starts a detached run on a server, and prints a gate as Markdown', async () => {
  const { id, status } = await place.json(
    `run --dataset sample --tutors builtin/always-push --detach --server ${server}`,
  );
  expect(status).toBe('running');
  await remote(`runs resume ${id}`);
  const { code, stdout } = await remote(
    `gate ${id} --min appropriate_rigor=0.5 appropriate_scaffolding=0.5 --markdown`,
  );
  expect(code).toBe(3);
  expect(stdout).toMatch(/does not hold[^]*pass \| Appropriate Rigor[^]*fail \| Appropriate Scaffolding/);
});

test('takes the published set from the Hub at its pinned revision, and from the cache after that', async () => {
  const content = Buffer.from(momentsFile(4, { tag: 'hub' }));
  const commit = '3bb0c104d65e29facffca7ba864ef10fa22d0e78';
  const oid = createHash('sha1').update(content).digest('hex');
  const downloads = [];
  const hub = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    if (request.url.includes('/paths-info/')) {
      const info = {
        type: 'file',
        path: 'moments.jsonl',
        oid,
        size: content.length,
        lastCommit: { id: commit, title: '', date: '2026-01-01' },
      };
      return response.end(JSON.stringify(body.includes('moments.jsonl') ? [info] : []));
    }
    downloads.push(request.url);
    const range = { 'content-range': `bytes 0-0/${content.length}`, etag: `"${oid}"` };
    return request.headers.range === 'bytes=0-0'
      ? response.writeHead(206, range).end(content.subarray(0, 1))
      : response.end(content);
  }).listen(0, '127.0.0.1');
  await once(hub, 'listening');
  const run = () =>
    place.json(`run --dataset hf:allenai/tutormoments-preview --tutors human --server ${server}`, 0, {
      HF_ENDPOINT: `http://127.0.0.1:${hub.address().port}`,
    });
  try {
    expect(await run()).toMatchObject({ status: 'complete', scored: 4 });
    expect(new Set(downloads.splice(0))).toEqual(
      new Set([`/datasets/allenai/tutormoments-preview/resolve/${commit}/moments.jsonl`]),
    );
    expect(await run()).toMatchObject({ start: 'reused' });
    expect(downloads).toEqual([]);
  } finally {
    hub.close();
  }
});

test('deid needs no database, keeps the maths, and writes nothing when a file cannot be read', async () => {
  await place.write(
    'lessons/Priya Raman.txt',
    'Ms Adeyemi: Hi Priya, what is 555-1234?\nPriya Raman: -679. my email is priya.r@example.com',
  );
  const account = await place.json([
    'deid',
    'lessons',
    '--out',
    'clean.jsonl',
    '--tutor',
    'Ms Adeyemi',
    '--data-dir',
    'untouched',
  ]);
  expect(account).toMatchObject({ transcripts: 1, turns: 2, counts: { email: 1 } });
  const clean = await read('clean.jsonl');
  expect(JSON.parse(clean).turns.map(({ role }) => role)).toEqual(['Tutor', 'Student']);
  expect(clean).toContain('555-1234');
  expect(clean).not.toMatch(/priya|raman|adeyemi/i);
  expect(existsSync(join(place.dir, 'untouched'))).toBe(false);

  expect((await place.json('deid lessons --out clean.jsonl', 2)).error).toMatch(/Ms Adeyemi.*--tutor/s);
  expect(await read('clean.jsonl')).toBe(clean);
});
