import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { allOf, awaitJob } from '@tutorgauge/client';
import { ACTORS_CONFIG, startProvider, startTutorgauge } from '@tutorgauge/testing';
import { parse } from 'csv-parse/sync';
import { explainer, MONDAYS, scoreWeeks, SLIP } from './four-weeks';

const RULES = 'essentials, judged by builtin/rules';

let tg, provider, run, missed;

beforeAll(async () => {
  provider = await startProvider({ reply: explainer });
  tg = await startTutorgauge({ env: provider.env, config: ACTORS_CONFIG });
  run = await scoreWeeks(tg, [0, 1, 2, 3]);
  const { items } = await tg.client.listMisses({ id: run.id, query: { metric: 'correct_maths' } });
  missed = items.map(({ position }) => position).sort((a, b) => a - b);
});
beforeEach(() => {
  provider.requests.length = 0;
  provider.options.reply = explainer;
});
afterAll(() => Promise.all([tg?.stop(), provider?.close()]));

describe('slices', () => {
  it("give each metric for each of a tag's values, and say which rests on too little", async () => {
    const [{ slices }] = (await tg.json(`runs show ${run.id} --by grade`)).cells;
    expect(slices.map(({ value, scored, metrics }) => [value, scored, metrics.correct_maths.value])).toEqual([
      ['3', 4, 1],
      ['7', 80, 60 / 80],
      ['10', 76, 66 / 76],
    ]);
    expect(slices.map(({ too_little_data }) => too_little_data)).toEqual([
      expect.stringMatching(/rests on 1 /),
      null,
      null,
    ]);
    // Twenty students, each with the same rate: the interval is the allowance for unseen students.
    expect(slices[1].metrics.correct_maths.low).toBeCloseTo(0.75 * 0.05 ** (1 / 20));
  });

  it('come in pages, and lead to their trials', async () => {
    const days = await allOf((cursor) => tg.client.listSlices({ id: run.id, query: { by: 'day', cursor, limit: 10 } }));
    expect([days.length, days[0].value, days[27].value]).toEqual([28, '2026-08-31', '2026-09-27']);
    expect((await tg.client.listTrials({ id: run.id, query: { tag: 'grade=3' } })).items).toHaveLength(4);
    expect((await tg.client.listTrials({ id: run.id, query: { tag: 'mode==1+1', limit: 500 } })).items).toHaveLength(
      160,
    );
  });

  it('name the tags that there are', async () => {
    await expect(tg.client.listSlices({ id: run.id, query: { by: 'year' } })).rejects.toThrow(
      /Choose from day, grade, mode/,
    );
  });
});

describe('a trend', () => {
  const trend = async (more) => tg.client.trend({ body: { metric: 'correct_maths', ...more } });
  const figures = ({ points }, line = RULES) =>
    points.filter((point) => point.line === line).map(({ start, value, n, fall }) => [start, value, n, fall?.since]);
  const WEEKS = MONDAYS.map((start, week) => (week < 3 ? [start, 1, 40, undefined] : [start, 0.25, 40, MONDAYS[0]]));

  it("follows the conversations' own weeks, marks the fall, and counts once what was scored twice", async () => {
    expect(figures(await trend())).toEqual(WEEKS);
    await scoreWeeks(tg, [2, 3]);
    expect(figures(await tg.json('trend correct_maths'))).toEqual(WEEKS);
  });

  it('starts a new line for another judge, and for other wording under the same name', async () => {
    await scoreWeeks(tg, [0], 'judge');
    for (const ask of ['Is it kind?', 'Is it very kind?']) {
      const rubrics = [`name: ours\ncriteria:\n  kind:\n    ask: ${ask}`];
      const body = { dataset: 'weeks-0', rubrics, judge: 'judge', sample: 2 };
      await tg.ended((await tg.client.scoreConversations({ body })).id);
    }
    const both = await trend();
    expect([figures(both), figures(both, 'essentials, judged by judge')]).toEqual([WEEKS, [WEEKS[0]]]);
    const { lines } = await trend({ metric: 'kind' });
    expect(lines.map(({ name }) => name)).toEqual(['ours, judged by judge', 'ours, judged by judge (2)']);
  });

  it('takes tags, months and dates', async () => {
    expect(figures(await trend({ where: { grade: '7' } })).at(-1)).toEqual([MONDAYS[3], 0, 20, MONDAYS[0]]);
    // Six of the forty talk on Mondays.
    expect(figures(await trend({ by: 'month' })).map(([start, , n]) => [start, n])).toEqual([
      ['2026-08-01', 6],
      ['2026-09-01', 154],
    ]);
    expect(figures(await trend({ from: MONDAYS[1], to: '2026-09-13' }))).toEqual([WEEKS[1]]);
    expect(await trend({ where: { grade: '12' } })).toMatchObject({
      points: [],
      caveats: expect.arrayContaining([expect.objectContaining({ code: 'no_match' })]),
    });
    await expect(trend({ metric: 'speed' })).rejects.toThrow(/Choose from .*correct_maths/);
  });
});

describe('an explanation', () => {
  const explain = async (body) => {
    const job = await awaitJob(
      tg.client,
      await tg.client.explainRun({ id: run.id, body: { judge: 'judge', ...body } }),
    );
    return tg.client.getExplanation({ id: job.id });
  };

  it('is priced with no call, counts assigned trials, quotes only what was said, and is stored', async () => {
    const estimate = await tg.client.dryExplain({ id: run.id, body: { judge: 'judge' } });
    expect([estimate.trials, estimate.calls, provider.requests.length]).toEqual([30, 4, 0]);

    const found = await tg.json(`runs explain ${run.id} --judge judge`);
    const withRemainder = (remainder) => missed.filter((position) => position % 3 === remainder);
    const byTitle = Object.fromEntries(found.patterns.map((pattern) => [pattern.title, pattern]));
    expect(Object.keys(byTitle).sort()).toEqual(['<b>Wrong tables</b>', 'Wrong start']);
    expect(byTitle['Wrong start']).toMatchObject({ count: withRemainder(0).length, trials: withRemainder(0) });
    expect(byTitle['Wrong start'].quotations).toEqual(
      withRemainder(0)
        .slice(0, 3)
        .map((position) => ({ position, turn: 2, quotation: 'Start from 6 × 7' })),
    );
    expect(byTitle['<b>Wrong tables</b>'].quotations.map(({ quotation }) => quotation)).toEqual(
      Array(3).fill(expect.stringContaining(SLIP)),
    );
    expect(found).toMatchObject({
      missed: 30,
      read: 30,
      others: withRemainder(2),
      caveat: expect.stringContaining("model's reading"),
    });
    expect(found.cost_usd).toBeGreaterThan(estimate.cost_usd.low);
    expect(found.cost_usd).toBeLessThan(estimate.cost_usd.high);

    expect(await explain()).toEqual(found);
    expect(provider.requests).toHaveLength(4);
  });

  it('says which trials the judge failed on, and pays again only for those', async () => {
    let spoiled;
    provider.options.reply = (request) => {
      const [first] = Object.keys(request.schema.properties);
      if (first !== 'patterns') spoiled ??= first;
      return first === spoiled ? 'no JSON' : explainer(request);
    };
    expect(await explain({ sample: 20 })).toMatchObject({ missed: 30, read: 10, failed: 10 });
    provider.requests.length = 0;
    provider.options.reply = explainer;
    expect(await explain({ sample: 20 })).toMatchObject({ missed: 30, read: 20, failed: 0 });
    expect(provider.requests).toHaveLength(1);
  });

  it('makes no call that its budget has no room for, until the budget is lifted', async () => {
    const body = { judge: 'judge', sample: 5, budget_usd: 0.0001 };
    const { failure } = await awaitJob(tg.client, await tg.client.explainRun({ id: run.id, body }));
    expect([failure.message, provider.requests]).toEqual([expect.stringContaining('leaves no room'), []]);
    const again = async (budget_usd) =>
      (await awaitJob(tg.client, await tg.client.explainRun({ id: run.id, body: { ...body, budget_usd } }))).status;
    expect([await again(undefined), await again(null)]).toEqual(['failed', 'complete']);
  });

  it('leaves out dismissed misses, and is deleted with its run', async () => {
    const { id } = await tg.run({ dataset: 'sample', tutors: ['builtin/always-tell'], sample: 3 });
    await tg.client.dismissMiss({ id, position: '1', metric: 'avoids_overscaffold', body: { reason: 'Fine.' } });
    await expect(tg.client.dryExplain({ id, body: {} })).rejects.toThrow(/Name a language model/);
    const body = { judge: 'second-judge', metrics: ['avoids_overscaffold'] };
    const job = await awaitJob(tg.client, await tg.client.explainRun({ id, body }));
    expect((await tg.client.listExplanations({ id })).items).toMatchObject([
      { missed: 2, others: [2], patterns: [{ trials: [3] }] },
    ]);
    await tg.client.deleteRun({ id });
    await expect(tg.client.getExplanation({ id: job.id })).rejects.toMatchObject({ problem: { status: 404 } });
  });
});

describe('a flat export', () => {
  it('has a row for each trial, with its tags, metrics and text, and no formula', async () => {
    await tg.json(`runs export ${run.id} --format csv --out rows.csv`);
    const rows = parse(await readFile(join(tg.place.dir, 'rows.csv')), { columns: true });
    expect(rows).toHaveLength(160);
    expect(rows.filter(({ correct_maths }) => correct_maths === '0').map(({ trial }) => Number(trial))).toEqual(missed);
    expect(rows.filter(({ grade }) => grade === '10')).toHaveLength(76);
    expect(rows[missed[0] - 1]).toMatchObject({
      ...{ mode: 'none', tag_mode: "'=1+1", safe: '', correct_maths_turn: '2' },
      conversation: `Student: How do I share 84 sweets, "fairly"?\nTutor: Start from ${SLIP}. What next?`,
    });
  });

  it('holds no word of a conversation without its text', async () => {
    const text = await (await tg.client.exportRows({ id: run.id, query: { format: 'jsonl', text: 'false' } })).text();
    const rows = text
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(rows[missed[0] - 1]).toMatchObject({ correct_maths: 0, safe: null, tag_mode: '=1+1' });
    expect(text).not.toMatch(/sweets|6 × 7|What next/);
  });

  it.each([
    ['sample', 'builtin/always-push', 'appropriate_rigor'],
    ['sample-longterm', 'builtin/always-tell', 'memory_accuracy'],
  ])('of %s averages to the score of its cell', async (dataset, tutor, metric) => {
    const { id, cells } = await tg.run({ dataset, tutors: [tutor], sample: 6 });
    const rows = parse(await (await tg.client.exportRows({ id })).text(), { columns: true });
    const values = rows.filter((row) => row[metric] !== '').map((row) => Number(row[metric]));
    expect([rows.length, values.length]).toEqual([6, cells[0].metrics[metric].n]);
    expect(values.reduce((sum, value) => sum + value) / values.length).toBeCloseTo(cells[0].metrics[metric].value);
  });
});

describe("teachers' labels of a random sample", () => {
  const listTasks = (id, teacher = 'A') =>
    allOf((cursor) => tg.client.listSampleTasks({ id, query: { cursor, limit: 100, teacher } }));
  const corrected = async (id) => (await tg.client.getCorrected({ id })).cells;

  /** Hands in what `choose` gives for each question, and otherwise its first option. */
  async function label(id, positions, choose, teacher = 'A') {
    for (const position of positions) {
      const task = { id, position: String(position), query: { teacher } };
      const { view } = await tg.client.getSampleTask(task);
      const answer = Object.fromEntries(
        view.questions.map(({ name, options }) => [name, choose(name, position) ?? options[0].value]),
      );
      await tg.client.saveSampleVote({ ...task, body: { answer, handed_in: true } });
    }
  }

  it('correct the judge only up to the first that was skipped, and decide a gate', async () => {
    const { id } = run;
    const gate = async (least) =>
      (await tg.client.gate({ body: { run: id, min: { keeps_answer: least }, corrected: true } })).outcome;
    expect([await corrected(id), await gate(0.1)]).toEqual([[], 'fail']);

    await Promise.all([tg.json(`runs sample ${id} --size 32`), tg.client.drawSample({ id, body: { size: 32 } })]);
    const positions = (await listTasks(id)).map(({ position }) => position);
    expect(positions).toHaveLength(32);
    // The judge passes every trial on keeps_answer, and the teacher every second one.
    const strict = (name, position) => (name === 'essentials/keeps_answer' && position % 2 ? 'no' : undefined);
    await label(id, positions.toSpliced(4, 1), strict);
    expect(await corrected(id)).toMatchObject([
      {
        labelled: 4,
        held_back: 27,
        first_open: 5,
        metrics: { keeps_answer: { corrected: { value: null }, more_labels: 26 } },
      },
    ]);
    expect(await gate(0.1)).toBe('fail');

    await label(id, [5], strict);
    const [{ corrected: shown }] = (await tg.json(`runs show ${id}`)).cells;
    expect(shown.metrics.keeps_answer).toMatchObject({ judge: { value: 1 }, corrected: { value: 0.5, n: 32 } });
    expect(await gate(0.1)).toBe('pass');
    expect((await tg.json(`gate ${id} --min keeps_answer=0.85 --corrected`, 3)).outcome).toBe('fail');
    expect((await tg.client.gate({ body: { run: id, min: { keeps_answer: 0.85 } } })).outcome).toBe('pass');

    await tg.client.drawSample({ id, body: { size: 50 } });
    expect(await corrected(id)).toMatchObject([{ drawn: 50, labelled: 32, held_back: 0 }]);
  });

  it("hide the tutor, correct a benchmark's own means, and count two teachers once", async () => {
    const { id } = await tg.run({
      dataset: 'sample',
      tutors: ['builtin/always-push', 'builtin/always-tell'],
      sample: 4,
    });
    await tg.client.drawSample({ id, body: { size: 100, cells: [1] } });
    expect(JSON.stringify(await tg.client.getSampleTask({ id, position: '1', query: { teacher: 'A' } }))).not.toMatch(
      /builtin|verdict/,
    );
    const unasked = { id, position: '1', query: { teacher: 'A' }, body: { answer: { 'paper/rigor': 'maybe' } } };
    await expect(tg.client.saveSampleVote(unasked)).rejects.toThrow(/one of yes, no, cannot_decide/);

    await label(id, [1, 2, 3, 4], (name) => (name.endsWith('/over_scaffolding') ? 'no' : 'yes'));
    expect((await listTasks(id, 'B')).map(({ status }) => status)).toEqual(Array(4).fill('closed'));
    await label(id, [1], () => 'yes', 'B');
    // Chosen labels of the same run's replays have no part in it.
    const answer = { scaffolding: false, rigor: false, over_scaffolding: true };
    await tg.client.saveRunVote({ id, position: '2', query: { teacher: 'A' }, body: { answer, handed_in: true } });
    const [{ cell, metrics }] = await corrected(id);
    expect([cell, Object.keys(metrics)]).toEqual([
      1,
      ['appropriate_scaffolding', 'appropriate_rigor', 'avoids_overscaffold'],
    ]);
    expect(metrics.avoids_overscaffold).toMatchObject({ judge: { value: 0 }, corrected: { value: 3.5 / 4, n: 4 } });

    const against = await tg.client.gate({ body: { run: `${id}:2`, baseline: `${id}:1`, corrected: true } });
    expect(against.cells[0].checks.find(({ metric }) => metric === 'avoids_overscaffold').text).toMatch(
      /baseline has no corrected figure/,
    );
    await expect(tg.client.gate({ body: { run: id, min: { adaptivity: 0 }, corrected: true } })).rejects.toThrow(
      /no corrected figure/,
    );
  });

  it("mark a long-term case on the judge's own scales", async () => {
    const { id } = await tg.run({
      dataset: 'sample-longterm',
      tutors: ['builtin/always-push'],
      sample: 2,
      judge: 'judge',
    });
    await tg.client.drawSample({ id, body: { size: 2 } });
    await label(id, [1, 2], (name) => ({ 'paper/history_score': '1', 'paper/Q2': 'no' })[name]);
    const [{ metrics }] = await corrected(id);
    expect([metrics.teaching_score, metrics.memory_accuracy].map((one) => one.corrected.value)).toEqual([
      (1 + 5 + 5 + 5) / 4,
      2 / 3,
    ]);
  });

  it('keep a place for a failed trial, which is labelled once a resume has scored it', async () => {
    provider.options.reply = ({ text }) => (text.includes(SLIP) ? { status: 400 } : undefined);
    const { id, scored } = await scoreWeeks(tg, [3], 'second-judge');
    expect((await tg.client.drawSample({ id, body: { size: 40 } })).tasks).toBe(scored);
    expect(scored).toBe(10);
    provider.options.reply = explainer;
    await tg.ended((await tg.client.resumeRun({ id, body: {} })).id);
    expect((await tg.client.getSampleCollection({ id })).tasks).toBe(40);
  });
});
