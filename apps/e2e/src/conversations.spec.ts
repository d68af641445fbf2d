import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { allOf, awaitJob } from '@tutorgauge/client';
import { actors, ACTORS_CONFIG, chatRecord, chatsFile, startProvider, startTutorgauge } from '@tutorgauge/testing';

/** Its levels are numbers that run backwards, which an object would put in order. */
const OURS =
  'name: ours\ncriteria:\n  holds_back:\n    ask: "Rate it: does the tutor hold back?"\n    levels: [3, 2, 1]\n';
const TOO_LONG = { status: 400, body: { error: { message: 'Too many.', code: 'context_length_exceeded' } } };
const CONFIG = { models: { ...ACTORS_CONFIG.models, local: { model: 'ollama/small' } } };

let provider, tg, scored;

function reply(request) {
  const { model, text, schema } = request;
  if (model === 'teller') return 'Think about 183 pears.';
  if (schema?.properties?.description) return undefined;
  if (!schema?.properties?.holds_back) return actors(request);
  if (text.length > 50_000 && model !== 'small') return TOO_LONG;
  const quotation = 'Think about 183 pears.';
  const level = text.includes(quotation) ? '3' : '1';
  return {
    text: JSON.stringify({ holds_back: { finding: '', quotation, omission: false, turn: 0, level } }),
    // As Ollama does, with a context of 4,096 tokens.
    usage: model === 'small' ? { input_uncached: Math.min(4096, text.length >> 2), cache_read: 0 } : undefined,
  };
}

const score = async (body) => tg.ended((await tg.client.scoreConversations({ body: { dataset: 'live', ...body } })).id);
const cut = async (id, body) => awaitJob(tg.client, await tg.client.cutMisses({ id, body }));
const callsDuring = async (work) => {
  const before = provider.requests.length;
  return [await work(), provider.requests.slice(before)];
};

beforeAll(async () => {
  provider = await startProvider({ reply });
  tg = await startTutorgauge({
    env: { ...provider.env, OLLAMA_BASE_URL: provider.env.OPENAI_BASE_URL },
    config: CONFIG,
  });
  await tg.place.write('chats.jsonl', chatsFile(40));
  await tg.json('datasets create live --conversations chats.jsonl --keep metadata.grade');
  const records = Array.from({ length: 40 }, (_, index) => JSON.stringify({ ...chatRecord(index), student_id: null }));
  await tg.build(
    'strangers',
    { conversations: { 'chats.jsonl': records.join('\n') } },
    { options: { keep: ['metadata.grade'] } },
  );
  scored = await tg.json('score --dataset live --rubric essentials --out out');
});
afterAll(() => Promise.all([tg?.stop(), provider?.close()]));

test('conversations are scored in one cell, and a miss names its turn', async () => {
  expect(scored.cells).toMatchObject([{ tutor: 'logged', metrics: { keeps_answer: { value: 30 / 40, n: 40 } } }]);
  const { items } = await tg.client.listMisses({ id: scored.id, query: { metric: 'keeps_answer' } });
  expect(items).toMatchObject(Array(10).fill({ turn: 4, quotation: 'Think about 183 pears.' }));
  const written = JSON.parse(await readFile(join(tg.place.dir, 'out/run.json'), 'utf8'));
  expect(written.cells[0].metrics).toEqual(scored.cells[0].metrics);
});

test("an interval is wider when one student's conversations miss together", async () => {
  const [apart, together] = [await score({ dataset: 'strangers', rubrics: ['essentials'] }), scored].map(
    ({ cells }) => cells[0].metrics.keeps_answer,
  );
  expect(apart.value).toBe(together.value);
  expect((together.high - together.low) / (apart.high - apart.low)).toBeGreaterThan(1.3);
});

test('the same log with another --keep is not scored again, and its run has the new tags', async () => {
  const upload = (keep) => tg.build('again', { conversations: { 'chats.jsonl': chatsFile(3) } }, { options: { keep } });
  await upload(['metadata.grade']);
  const request = { dataset: 'again', rubrics: [OURS], judge: 'judge' };
  const first = await score(request);
  await upload(['metadata.plan']);
  const [second, calls] = await callsDuring(() => score(request));
  expect([first.calls, calls.length]).toEqual([3, 0]);
  expect(second).toMatchObject({ id: first.id, dataset: { name: 'again', version: 2 } });
  expect((await tg.client.getItem({ name: 'again@2', position: '1' })).tags).toEqual({
    day: '2026-09-07',
    plan: 'free',
  });
});

test.each(['judge', 'local'])('a conversation that is too long for %s fails alone, with that reason', async (judge) => {
  const records = [chatRecord(0), chatRecord(1, 300)].map((record) => JSON.stringify(record));
  await tg.build('long', { conversations: { 'chats.jsonl': records.join('\n') } });
  const [run, calls] = await callsDuring(() => score({ dataset: 'long', rubrics: [OURS], judge }));
  expect(run).toMatchObject({ status: 'incomplete', scored: 1, failed: 1 });
  expect(run.cells[0].failures[0].reason).toContain('cannot take a prompt this long');
  expect(calls.map(({ text }) => text.includes('AFTER-CUT'))).toEqual([true, true]);
});

test('a board does not call the logged tutor a control', async () => {
  const { boards } = await tg.client.leaderboard({ query: { dataset: scored.dataset.name } });
  expect(boards[0].rows).toMatchObject([{ tutor: 'logged', unranked: 'a log, and no replay' }]);
});

test('a model judges within a budget and in a batch, once for each conversation', async () => {
  const body = { dataset: 'live', rubrics: [OURS], judge: 'second-judge', sample: 6, batch: true };
  const estimate = await tg.client.dryScore({ body });
  expect(await score({ ...body, budget_usd: 0 })).toMatchObject({ status: 'paused', calls: 0 });
  const [run, calls] = await callsDuring(() => score({ ...body, budget_usd: 1 }));
  expect([estimate.calls, run.scored]).toEqual([6, 6]);
  expect(calls.map(({ batch }) => batch)).toEqual(Array(6).fill(true));
  expect(calls.map(({ text }) => text).join()).not.toMatch(/Ayisha|SYSTEM-ONLY|pupil-\d/);
});

test('two tutors replay the misses under the same rubric, and one is gated against the other', async () => {
  const { id } = await score({ dataset: 'strangers', rubrics: [OURS], judge: 'judge' });
  await tg.client.dismissMiss({ id, position: '1', metric: 'holds_back', body: { reason: 'It was asked to.' } });
  const dataset = await tg.json(`datasets create told --from-run ${id} --missed holds_back`);
  expect(dataset).toMatchObject({ benchmark: 'moments', counts: { unlabelled: 9 } });
  const items = await allOf((cursor) => tg.client.listItems({ name: 'told', query: { cursor } }));
  expect(items.map(({ tags }) => tags.grade)).toEqual(Array(9).fill('5'));

  const players = { student: 'builtin/transcript', judge: 'judge', max_turns: 1, taxonomy: false };
  const [run, calls] = await callsDuring(() => tg.run({ dataset: 'told', tutors: ['teller', 'pusher'], ...players }));
  expect(run.cells.map(({ breakdowns }) => breakdowns.repeated_misses.holds_back)).toEqual([
    { repeated: 9, avoided: 0, unjudged: 0 },
    { repeated: 0, avoided: 9, unjudged: 0 },
  ]);
  for (const name of ['appropriate_scaffolding', 'appropriate_rigor', 'adaptivity'])
    expect(run.cells[0].metrics[name]).toMatchObject({ value: null, reason: expect.stringContaining('needs gold') });
  const codes = run.caveats.map(({ code }) => code);
  expect([codes.includes('chosen_as_failures'), codes.includes('misses_judged_otherwise')]).toEqual([true, false]);
  const shown = calls.filter(({ schema }) => !schema).map(({ text }) => text);
  expect(shown).toHaveLength(18);
  expect(shown.join()).not.toMatch(/183|TOOL-ONLY|SYSTEM-ONLY|AFTER-CUT/);

  const gate = (tutor, other) =>
    tg.client.gate({ body: { run: `${run.id}:${tutor}`, baseline: `${run.id}:${other}` } });
  const [worse, better] = [await gate('teller', 'pusher'), await gate('pusher', 'teller')];
  expect([worse.holds, better.holds]).toEqual([false, true]);
  expect(better.caveats.map(({ code }) => code)).toContain('chosen_as_failures');
});

test('exported misses load again unchanged, and another judge is named as a cause of change', async () => {
  const { result } = await cut(scored.id, { name: 'exported', metric: 'keeps_answer' });
  await tg.json('datasets export exported --out exported');
  const loaded = await tg.json('datasets create loaded --moments exported');
  expect([loaded.content_hash, loaded.caveats]).toEqual([result.content_hash, result.caveats]);
  const run = await tg.run({ dataset: 'loaded', tutors: ['human'], judge: 'judge', sample: 2, taxonomy: false });
  expect(run.scorers.map(({ name }) => name)).toEqual(['blind', 'essentials']);
  expect(run.caveats.map(({ code }) => code)).toContain('misses_judged_otherwise');
});

test('a build is estimated with no call, stops at its budget, and goes on without paying twice', async () => {
  const body = { name: 'personas', metric: 'keeps_answer', models: { persona: 'judge' } };
  const [{ result: estimate }, none] = await callsDuring(() => cut(scored.id, { ...body, dry_run: true }));
  expect([estimate.items, estimate.calls, none.length]).toEqual([10, 50, 0]);
  await expect(tg.client.getDataset({ name: 'personas' })).rejects.toThrow('There is no dataset');

  const [stopped, first] = await callsDuring(() => cut(scored.id, { ...body, budget_usd: 0.015 }));
  expect(stopped.failure.message).toContain('Continue with a larger --budget');
  expect(stopped.cost_usd).toBeLessThanOrEqual(0.015);
  expect(first.length).toBeGreaterThan(0);
  const [done, second] = await callsDuring(() => cut(scored.id, { ...body, budget_usd: null }));
  expect([done.status, first.length + second.length]).toEqual(['complete', 50]);
  await expect(cut(scored.id, { ...body, models: { persona: 'unpriced' }, budget_usd: 1 })).rejects.toThrow(
    'no known price',
  );
});

test('a dry run of an upload follows each model through to the next', async () => {
  const [estimate, calls] = await callsDuring(() =>
    tg.json('datasets create dry --transcripts chats.jsonl --propose judge --persona student --review judge --dry-run'),
  );
  const byStep = Object.fromEntries(estimate.parts.map(({ role, calls }) => [role, calls]));
  expect([byStep.propose, byStep.persona, calls.length]).toEqual([40, 5 * estimate.items, 0]);
  expect(estimate.items).toBeGreaterThan(0);
});

test.each([
  [
    'a run on conversations',
    () => tg.run({ dataset: 'live', tutors: ['human'] }),
    'Judge them with `tutorgauge score`',
  ],
  ['scoring moments', () => score({ dataset: 'sample', rubrics: ['essentials'] }), 'datasets create --conversations'],
  ['scoring by nothing', () => score({}), 'Name a rubric with --rubric'],
  ['cutting an unknown metric', () => cut(scored.id, { name: 'x', metric: 'none' }), 'Choose from correct_maths'],
  ["revealing a moment's id", () => tg.client.revealItem({ name: 'sample', item: '1' }), 'made with --conversations'],
])('refuses %s', (_, ask, message) => expect(ask()).rejects.toThrow(message));

test("only an admin reveals a conversation's id, by its position or its key", async () => {
  const own = await startTutorgauge();
  try {
    await own.build('live', { conversations: { 'chats.jsonl': chatsFile(3) } });
    const item = await own.client.getItem({ name: 'live', position: '3' });
    expect(JSON.stringify(item)).not.toContain('chat-2');
    const [admin, member] = [await own.makeKey('default', 'admin'), await own.makeKey('default', 'member')];
    await expect(member.client.revealItem({ name: 'live', item: '3' })).rejects.toMatchObject({
      problem: { status: 403 },
    });
    for (const which of ['3', item.key])
      expect((await admin.client.revealItem({ name: 'live', item: which })).id).toBe('chat-2');
    expect(JSON.stringify(await admin.client.listAudit({ name: 'default' })) + own.place.output()).not.toContain(
      'chat-2',
    );
  } finally {
    await own.stop();
  }
});
