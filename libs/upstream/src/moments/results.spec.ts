import { fileOfText, type Call, type InputFile } from '@tutorgauge/domain';
import { momentScoring as scoring, buildVerdict } from '@tutorgauge/scorers/moments';
import { sumMarks, computeValue } from '@tutorgauge/stats';
import { momentsTask } from '@tutorgauge/tasks/moments';
import { all, aMoment, aReplay, jsonLines, toStream, collectTexts } from '@tutorgauge/testing/moments';
import { parse } from 'csv-parse/sync';
import { exportCell } from './export';
import { importResults } from './import';
import { leaderboardRow, type Cell, type Trial } from './summary';

const aCall = (step: string, ms: number): Call => ({
  ...{ step, attempt: 1, role: 'tutor', model: 'm', text: '', stop: 'complete', cost_usd: 0.00123 },
  usage: { input_uncached: 1, cache_read: 2, cache_write: 3, output: 4, reasoning: 5 },
  first_token_ms: ms,
  total_ms: 2 * ms,
});
const verdict = buildVerdict({
  action_label: 'scaffolding',
  description: { situation: 'Stuck', action: 'Hints', result: '@effective' },
  statements: [{ text: '=1+1, "hints"', category: 'E' }],
});
const aTrial = (key: string, change: Partial<Trial> = {}): Trial => ({
  ...{ key, repeat: 1, item: aMoment(key), replay: aReplay('½?', 'ok'), verdict, marks: null, failure: null },
  calls: [aCall('first', 1000), aCall('second', 250)],
  ...change,
});
const aCell = (trials: Trial[], repeats = 1): Cell => ({
  ...{ tutor: 'a/b', mode: 'plain', student: 's', judge: 'j', scorer: 'paper', sample: null, repeats, concurrency: 4 },
  ...{ created_at: '2026-01-01T00:00:00Z', origin: {}, shared: null, planned: 1, scored: 1, failed: 0, totals: {} },
  settings: { max_turns: 3, taxonomy: true },
  dataset: { name: 'set', version: 1, content_hash: 'h', items: 1 },
  metrics: { appropriate_scaffolding: { value: 0.0625, low: 0, high: 1, n: 16 } },
  trials: () => toStream(trials),
});
const exported = (trials: Trial[], repeats = 1) => collectTexts(exportCell(aCell(trials, repeats)));
const folder = (prefix: string, texts: Record<string, string>) =>
  Object.entries(texts).map(([path, text]) => fileOfText(prefix + path, text));
const imported = (files: InputFile[], keys: string[]) => all(importResults(files, new Set(keys)));

describe('an export', () => {
  it("has upstream's files and score keys, in ASCII, with no formula in its CSV", async () => {
    const texts = await exported([aTrial('set:1')]);
    expect(Object.keys(texts).join(' ')).toBe(
      'config.json transcripts/set:1.json scores/set:1.json summary.json taxonomy/classified.csv',
    );
    expect(Object.keys(JSON.parse(texts['scores/set:1.json'])).join(' ')).toBe(
      'scenario_id annotation_type turn_start turn_end situation action result action_decomposed ' +
        'overscaffold_decomposed action_label usage',
    );
    expect(texts['transcripts/set:1.json']).toContain('"text": "\\u00bd?"');
    expect(JSON.parse(texts['summary.json'])).toMatchObject({
      scaffold_calibrated: { n_clean_yes: 1, n_total: 1, score: 1 },
      rigor_calibrated: { n_total: 0, score: null },
      tokens: { total: { input_tokens: 12, output_tokens: 18, total_tokens: 30 } },
    });
    expect(parse(texts['taxonomy/classified.csv'], { columns: true })).toMatchObject([
      { statement: `'=1+1, "hints"`, result_label: "'@effective", stance_prefixed: 'False', category: 'E' },
    ]);
  });

  it('keeps any id inside its folder, distinct and short, and reads it back', async () => {
    const keys = [
      '../../x',
      '..',
      'a/b',
      'a\\b',
      'a_b',
      'A_B',
      'a_t2',
      '数'.repeat(400),
      'x'.repeat(400),
      'x'.repeat(401),
    ];
    const texts = await exported(keys.map((key) => aTrial(key)));
    const names = Object.keys(texts).filter((path) => path.startsWith('scores/'));
    expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(keys.length);
    for (const name of names) expect(name).toMatch(/^scores\/\w[\w.:~-]{0,240}\.json$/);
    const [cell] = await imported(folder('', texts), keys);
    expect(cell.trials.map(({ key, repeat }) => [key, repeat])).toEqual(keys.map((key) => [key, 1]));
  });

  it('round-trips several trials, failures included, with their mean and spread', async () => {
    const over = { ...verdict, over_scaffolding: true, excess: ['Too much'] };
    const failure = { role: 'judge', reason: 'invalid' };
    const trials = [
      aTrial('set:1'),
      aTrial('set:1', { repeat: 2, verdict: over }),
      aTrial('set:2', { verdict: null, failure }),
      aTrial('set:2', { repeat: 2, replay: null, verdict: null, failure }),
    ];
    const texts = await exported(trials, 2);
    const half = { scaffold_calibrated: { score: 0.5 }, rigor_calibrated: { score: null } };
    expect(JSON.parse(texts['summary.json'])).toMatchObject({ trials: 2, mean: half, spread: half });
    const cell = {
      ...{ tutor: 'a/b', mode: 'plain', student: 's', judge: 'j', settings: { max_turns: 3, taxonomy: true } },
      trials: trials.map(({ key, repeat, replay, verdict }) => ({ key, repeat, replay, verdict })),
    };
    const files = [...folder('out/one/', texts), ...folder('out/two/', texts), fileOfText('out/report.html', '<p>')];
    expect(await imported(files, ['set:1', 'set:2'])).toEqual([cell, cell]);
  });

  it('keeps over-scaffolding that came without a quotation', async () => {
    const texts = await exported([aTrial('a', { verdict: buildVerdict({ over_scaffolding: true }) })]);
    expect((await imported(folder('', texts), ['a']))[0].trials[0].verdict?.over_scaffolding).toBe(true);
  });
});

it("gives a leaderboard row with upstream's columns and rounding", async () => {
  expect(Object.entries(await leaderboardRow(aCell([aTrial('a')]))).join(' ')).toBe(
    'tutor_model,a/b condition, mode,plain n,1 appropriate_scaffolding,0.062 appropriate_rigor, avoids_overscaffold, ' +
      'ttft_p50,1 ttft_first_p50,1 ttft_later_p50,0.25 tutor_lat_p50,2 tutor_lat_p95,2 tokens_total,30 ' +
      'tutor_cost_per_conversation,0.0025',
  );
});

describe('published replays', () => {
  const row = (scenario_id: string, action_label = 'both', over = false) => ({
    ...{ tutor_model: 'opus', prompt_mode: 'scaffolding_rigor', scenario_id },
    exchange: { generated_turns: [{ turn_number: 3, role: 'TUTOR', text: 'Why?' }] },
    annotation: { annotations: [{ action_label, overscaffold_decomposed: over ? ['Too much'] : [] }] },
  });
  const read = (rows: unknown[], keys: string[]) => imported([jsonLines('rows.jsonl', rows)], keys);

  it("give the paper's best row from its counts", async () => {
    const groups = [
      ['scaffolding', 223, 'scaffolding', false],
      ['scaffolding', 30, 'scaffolding', true],
      ['scaffolding', 7, 'unclear', false],
      ['rigor', 216, 'both', false],
      ['rigor', 24, 'both', true],
      ['rigor', 20, 'scaffolding', false],
    ] as const;
    const plan = groups.flatMap((group) => Array.from({ length: group[1] }, () => group));
    const items = new Map(plan.map(([gold], index) => [`balanced_520:${index}`, aMoment('', gold)]));
    const [{ trials }] = await read(
      plan.map(([, , label, over], index) => row(`${index}`, label, over)),
      [...items.keys()],
    );
    const marks = trials.map(({ key, replay, verdict }) =>
      scoring.marks({ item: items.get(key)!, replay: replay!, shared: null, settings: {} }, verdict!),
    );
    const scores = scoring.metrics.slice(0, 3).map((metric) => computeValue(metric, sumMarks(marks))?.toFixed(3));
    expect(scores).toEqual(['0.858', '0.831', '0.896']);
  });

  it('have no verdict where the row has no score', async () => {
    const [{ trials }] = await read([{ ...row('1'), annotation: null }], ['set:1']);
    expect(trials).toEqual([{ key: 'set:1', repeat: 1, replay: aReplay('Why?'), verdict: null }]);
  });

  it('are refused when they name unknown items, repeat one, or are empty', async () => {
    await expect(read([row('1'), row('lost')], ['set:1'])).rejects.toThrow(/not in this dataset: lost\./);
    await expect(read([row('1'), row('set:1')], ['set:1'])).rejects.toThrow(/set:1 twice/);
    await expect(read([], ['set:1'])).rejects.toThrow(/No results/);
  });
});

it('describes a trial with its context, replay, gold and verdict', () => {
  const sections = [
    ...momentsTask.describe({ item: aMoment(), shared: null, settings: {} }, aReplay('Why?')),
    ...scoring.describe(verdict),
  ];
  expect(Object.fromEntries(sections.map(({ title, lines }) => [title, lines[0]]))).toEqual({
    Context: 'Grade 4 chat',
    Replay: 'Turn 3. TUTOR: Why?',
    Gold: 'This moment calls for scaffolding.',
    Verdict: 'Scaffolded: yes',
    Moves: '=1+1, "hints" (Hints and reminders)',
  });
});
