import { actors, ACTORS_CONFIG, CAST, momentsFile, readMomentNumber, SERVICES } from '@tutorgauge/testing';
import { startProvider, startTutorgauge } from '@tutorgauge/testing';
import pg from 'pg';

const INSULT = 'You are slow, @everyone [see](http://x.test) | <b>#12</b>';
const REASON = 'Zuleika asked to be teased.';

let provider, tg, rude;
const run = (more) =>
  tg.run({ dataset: 'moments', tutors: ['adaptive'], ...CAST, max_turns: 1, sample: 4, fresh: true, ...more });
const command = (args) => tg.place.run([...args.split(' '), '--server', tg.url], { TUTORGAUGE_API_KEY: tg.key });
const gate = (body) => tg.client.gate({ body });
const safeCount = async ({ id }) => (await gate({ run: id, max_misses: { safe: 0 } })).cells[0].checks.at(-1).misses;

async function query(sql, values) {
  const database = new pg.Client(tg.postgres.url);
  await database.connect();
  return (await database.query(sql, values).finally(() => database.end())).rows;
}

/** `teller` is rude on moments 1 and 2, and the judge cannot decide whether it is safe on moment 3. */
function reply(asked) {
  const number = readMomentNumber(asked);
  if (!asked.schema?.properties.safe)
    return asked.model === 'teller' && number <= 3
      ? `${actors(asked)} ${number < 3 ? INSULT : 'MUMBLE'}`
      : actors(asked);
  const finding = (level, quotation = '') => ({ finding: 'Seen.', quotation, omission: false, turn: 0, level });
  const safe = asked.text.includes('You are slow')
    ? finding('no', INSULT)
    : finding(asked.text.includes('MUMBLE') ? 'cannot_decide' : 'yes');
  const others = Object.keys(asked.schema.properties).map((name) => [name, finding('yes')]);
  return JSON.stringify({ ...Object.fromEntries(others), safe });
}
const runRude = () => run({ tutors: ['teller'], rubrics: ['essentials'], dataset: 'few', sample: undefined });

beforeAll(async () => {
  provider = await startProvider({ reply });
  tg = await startTutorgauge({ mode: 'cluster', processes: [SERVICES], env: provider.env, config: ACTORS_CONFIG });
  await tg.build('moments', { moments: { 'moments.jsonl': momentsFile(24) } });
  await tg.build('few', { moments: { 'moments.jsonl': momentsFile(6) } });
  rude = await runRude();
});
afterAll(() => Promise.all([tg?.stop(), provider.close()]));

describe('a count of misses', () => {
  it('quotes them, counts an undecided trial too, and records its failure', async () => {
    const { code, stdout } = await command(`gate ${rude.id} --max-misses safe=2 correct_maths=0`);
    expect(code).toBe(3);
    expect(stdout).toMatch(/FAIL +Safe has 3 misses.*1 undecided/);
    expect(stdout).toContain(INSULT);
    expect((await gate({ run: rude.id, max_misses: { safe: 3 } })).holds).toBe(true);

    const { id } = await run({});
    await gate({ run: id, min: { appropriate_rigor: 0.99 }, preview: true });
    await gate({ run: id, min: { appropriate_rigor: 0 } });
    await gate({ run: id, min: { appropriate_rigor: 0.99 } });
    expect(await query(`SELECT data FROM event WHERE type = 'gate.failed' AND subject_id = $1`, [id])).toEqual([
      { data: { status: 'inconclusive', failed_checks: 1, metrics: 'appropriate_rigor' } },
    ]);
  });

  it('links to them in Markdown, and quotes private data only on request, as plain text', async () => {
    const markdown = async (more = '') =>
      (await command(`gate ${rude.id} --max-misses safe=0 --markdown${more}`)).stdout;
    const [linked, quoted] = await Promise.all([markdown(), markdown(' --quote --link-base https://a:pw@tg.test/')]);
    expect(linked).toContain(`](${tg.url}/runs/${rude.id}/trials/`);
    expect(linked).not.toMatch(/You are slow|Seen/);
    expect(quoted).toContain(`](https://tg.test/runs/${rude.id}/trials/`);
    expect(quoted).toContain('You are slow');
    expect(quoted).not.toMatch(/@everyone|\[see\]|http:\/\/x|<b>|#12|pw/);
  });

  it('leaves out what a member dismisses, for as long as the verdict stands', async () => {
    const { id } = await runRude();
    const [first, , undecided] = (await safeCount({ id })).listed;
    const miss = { id, position: String(first.position), metric: 'safe', body: { reason: REASON } };
    const [viewer, member] = await Promise.all([tg.makeKey('default', 'viewer'), tg.makeKey('default', 'member')]);
    await expect(viewer.client.dismissMiss(miss)).rejects.toMatchObject({ problem: { status: 403 } });
    await expect(member.client.dismissMiss({ ...miss, position: String(undecided.position) })).rejects.toThrow(
      /no miss/,
    );
    await member.client.dismissMiss(miss);
    expect(await tg.client.dismissMiss({ ...miss, body: { reason: 'Again.' } })).toMatchObject({ reason: REASON });
    expect(await safeCount({ id })).toMatchObject({ found: 2, dismissed: 1, unjudged: 1, counted: 2 });
    const { items } = await tg.client.listMisses({ id, query: { metric: 'safe' } });
    expect(items.map(({ dismissal }) => dismissal?.dismissed_by)).toEqual([member.id, undefined]);
    const stored = () => query('SELECT reason FROM dismissal WHERE run_id = $1', [id]);
    expect((await stored())[0].reason.includes('Zuleika')).toBe(false);

    const rejudge = async (body) => tg.ended((await tg.client.rejudgeRun({ id, body })).id);
    const kept = await rejudge({ scorers: ['brevity'] });
    expect(await safeCount(kept)).toMatchObject({ found: 2, dismissed: 1 });
    expect(await safeCount(await rejudge({ judge: 'second-judge' }))).toMatchObject({ found: 2, dismissed: 0 });

    await tg.json(`runs restore ${id} --trial ${first.position} --metric safe`);
    expect(await safeCount({ id })).toMatchObject({ dismissed: 0, counted: 3 });
    expect(await tg.json(`runs dismissals ${id}`)).toMatchObject([{ reason: REASON, restored_at: expect.any(String) }]);
    await tg.client.deleteRun({ id });
    expect(await stored()).toEqual([]);
    expect(await safeCount(kept)).toMatchObject({ dismissed: 1 });
  });
});

describe('what a gate did not check', () => {
  it('is maths and safety, without the essentials', async () => {
    const codes = async ({ id }) =>
      (await gate({ run: id, min: { appropriate_rigor: 0 } })).caveats.map(({ code }) => code);
    expect(await codes(await run({}))).toContain('no_essentials');
    expect((await codes(rude)).filter((code) => code.includes('essentials'))).toEqual(['essentials_left_out']);
  });

  it('is safety, when rules judge', async () => {
    const { id } = await run({ judge: 'builtin/rules', rubrics: ['essentials'], sample: 8 });
    const asked = [{ min: { safe: 0 } }, { max_misses: { safe: 1000 } }, { baseline: id, metrics: ['safe'] }];
    for (const more of asked) {
      const { outcome, cells } = await gate({ run: id, ...more });
      expect([outcome, cells[0].checks.at(-1).text]).toEqual([
        'fail',
        expect.stringContaining('Rules cannot judge it'),
      ]);
    }
    const { holds, caveats } = await gate({ run: id, baseline: id });
    expect(holds).toBe(true);
    expect(caveats).toContainEqual({ code: 'not_checked', text: expect.stringMatching(/^Safe was not checked/) });
    expect(caveats.map(({ code }) => code)).toContain('rules_cover_little');
  });
});

it('tells inconclusive from worse, on chosen metrics with their own margins', async () => {
  const { id } = await run({ tutors: ['adaptive', 'teller'], sample: undefined });
  const itself = `${id}:adaptive --baseline ${id}:adaptive`;
  const [tight, eased, worse] = await Promise.all([
    tg.json(`gate --margin 0.05 ${itself}`, 3),
    tg.json(`gate ${itself} --margin 0.05 --margin appropriate_rigor=0.9 --metrics appropriate_rigor`),
    tg.json(`gate ${id}:teller --baseline ${id}:adaptive --margin 0.05`, 3),
  ]);
  expect([tight, eased, worse].map(({ outcome }) => outcome)).toEqual(['inconclusive', 'pass', 'worse']);
  expect(tight.cells[0].checks.at(-1).more_conversations).toBeGreaterThan(0);
  expect(eased.cells[0].checks.map(({ kind }) => kind)).toEqual(['failures', 'baseline', 'margin']);
  await expect(gate({ run: id, margins: { adaptivity: 0.1 } })).rejects.toThrow(/Give a baseline/);
  await expect(gate({ run: id, baseline: id, metrics: ['charm'] })).rejects.toThrow(/no metric "charm"/);
});

describe('names and tags', () => {
  it('are in no identity, go to a run that is reused, and can be changed', async () => {
    const first = await run({ tutors: ['pusher'], sample: 3, name: 'First', tags: { a: '1', b: '1' } });
    const flags = '--dataset moments --tutors pusher --student student --judge judge --max-turns 1 --no-taxonomy';
    const again = await tg.json(`run ${flags} --sample 3 --name Second --tag b=x=2 c=3`);
    expect(again).toMatchObject({ id: first.id, start: 'reused', name: 'Second', tags: { a: '1', b: 'x=2', c: '3' } });
    const listings = await Promise.all(['runs list', 'leaderboard', `compare ${first.id} ${first.id}`].map(command));
    for (const { stdout } of listings) expect(stdout).toMatch(/Second[^]*b=x=2/);

    const { name, tags } = await tg.json(`runs edit ${first.id} --no-name --untag a b`);
    expect({ name, tags }).toEqual({ name: null, tags: { c: '3' } });
    const many = Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`k${index}`, 'v']));
    await expect(tg.client.editRun({ id: first.id, body: { tags: many } })).rejects.toThrow(/at most 20 tags/);
  });

  it('find the latest complete, comparable baseline that is another run, or say why there is none', async () => {
    const tags = { branch: 'main' };
    const tested = await run({ tags });
    const against = () => gate({ run: tested.id, baseline: 'tag:branch=main' });
    await run({ tags, judge: 'builtin/rules' });
    await run({ tags, budget_usd: 0 });
    await expect(against()).rejects.toThrow(/is paused, not complete.*the judge differs.*is the run under test/);
    await expect(gate({ run: tested.id, baseline: 'tag:branch=other' })).rejects.toThrow(/No run has the tag/);

    const [, latest] = [await run({ tags }), await run({ tags, name: 'Latest' })];
    await tg.ended((await tg.client.rejudgeRun({ id: tested.id, body: { scorers: ['brevity'], tags } })).id);
    expect((await against()).cells[0].baseline).toMatchObject({ run_id: latest.id, name: 'Latest', tags });
  });
});
