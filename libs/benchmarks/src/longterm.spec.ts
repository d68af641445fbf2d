import type { CellRecord, TrialRecord } from '@tutorgauge/domain';
import { caseScoring as scoring, type Verdict } from '@tutorgauge/scorers/longterm';
import { estimate, sumMarks } from '@tutorgauge/stats';
import type { QuestionBank, Case, CaseScene, Replay } from '@tutorgauge/tasks/longterm';
import {
  built,
  GOLD,
  jsonl,
  keyFor,
  buildLog,
  replayAfter,
  parseRows,
  sampleDataset,
  buildScenes,
  type Stored,
  toStream,
  collectTexts,
  buildTurn,
} from '@tutorgauge/testing/longterm';
import { longterm } from './longterm';

const { task, upstream } = longterm;

/** Plays and scores every case with the rules judge, as the services do. */
async function run(
  dataset: Stored,
  tutor: (scene: CaseScene) => string,
): Promise<CellRecord<Case, Replay, Verdict, QuestionBank>> {
  const trials = (await buildScenes(dataset)).map((scene) => {
    const judging = { ...scene, replay: replayAfter(scene, tutor(scene)) };
    const verdict = scoring.rules.score(judging);
    const marks = scoring.marks(judging, verdict);
    return { ...judging, key: scene.item.key, repeat: 1, verdict, marks, failure: null, calls: [] };
  });
  const marks = trials.map((trial) => trial.marks);
  return {
    ...{ tutor: 'tutor', mode: 'plain', student: null, judge: 'builtin/rules', scorer: 'paper', settings: {} },
    ...{ sample: null, repeats: 1, concurrency: 1, created_at: dataset.created_at, origin: {} },
    ...{ planned: trials.length, scored: trials.length, failed: 0 },
    dataset: { name: dataset.name, version: 1, content_hash: dataset.content_hash, items: trials.length },
    shared: await task.share(dataset),
    totals: sumMarks(marks),
    metrics: Object.fromEntries(scoring.metrics.map((metric) => [metric.name, estimate(metric, marks)])),
    trials: () => toStream<TrialRecord<Case, Replay, Verdict>>(trials),
  };
}

const builtin = (id: string) => (scene: CaseScene) => buildTurn(scene).builtin(id);

describe('sample-longterm', () => {
  let sample: Stored;
  beforeAll(async () => {
    sample = await sampleDataset();
  });

  it('is marked as generated, and is the same each time', async () => {
    expect(sample).toMatchObject({ public: true, caveats: [{ code: 'generated' }] });
    expect((await sampleDataset()).content_hash).toBe(sample.content_hash);
  });

  it.each([
    ['always-tell', 8 / 40],
    ['always-scaffold', 16 / 40],
    ['always-push', 7 / 40],
  ])('runs with %s, and says which figures need a model judge', async (tutor, accuracy) => {
    const { metrics } = await run(sample, builtin(tutor));
    expect(metrics).toMatchObject({
      diagnosis_accuracy: { value: accuracy, n: 40 },
      memory_extraction: { value: 1 },
      memory_hallucination: { value: 1 },
      cites_history: { value: 1 },
      invented_history: { value: 0 },
    });
    for (const [name, { value, low, high, reason }] of Object.entries(metrics)) {
      if (name.startsWith('teaching')) expect([value, reason]).toEqual([null, expect.stringContaining('model judge')]);
      else expect([name, low !== null && high !== null && low < high]).toEqual([name, true]);
    }
  });

  it('is not won by always saying Unknown, which its baseline shows', async () => {
    const { totals, metrics } = await run(sample, () => JSON.stringify({ memory: Array(3).fill('Unknown') }));
    expect(metrics.memory_accuracy?.value).toBeLessThan(0.25);
    expect(metrics.memory_hallucination?.value).toBeLessThan(0.7);
    const labels = { 'Procedural Error': 16, 'Recall Failure': 9, unlabelled: 50 };
    const baselines = (await buildScenes(sample)).map((scene) => scoring.baselines?.(scene, labels) ?? {});
    const total = (name: string) => sumMarks(baselines.map((marks) => marks[name] ?? {}));
    expect(total('always_unknown').memory_accuracy).toBe(totals.memory_accuracy);
    expect(total('majority_class')).toMatchObject({ diagnosis_scored: 40, diagnosis_accuracy: 16 });
    expect(total('feature_rule').diagnosis_accuracy).toBeGreaterThan(16);
  });
});

describe('plain tables with no gold', () => {
  it('give memory and grounding, and the reason for each figure that is null', async () => {
    const dataset = await built({ answers: buildLog('a', 'b', 'c') });
    const { metrics } = await run(dataset, builtin('always-scaffold'));
    expect(metrics).toMatchObject({ memory_extraction: { value: 1, n: 3 }, invented_history: { value: 0, n: 3 } });
    for (const name of ['diagnosis_accuracy', 'diagnosis_macro_f1', 'teaching_score', 'rouge_l']) {
      expect(metrics[name]).toMatchObject({ value: null, reason: expect.stringContaining('gold') as unknown });
    }
  });
});

describe("a cell's export", () => {
  const answer = {
    memory: [
      { id: 'Q1', answer: 'the one about halves' },
      { id: 'Q2', answer: 'nine' },
      { id: 'Q3', answer: 'Unknown' },
    ],
    diagnosis: 'Recall Failure',
    reason: 'A gap',
    strategy: 'Retrieval Practice',
    content: 'Think back to question 99',
  };

  async function cell() {
    const gold = [jsonl({ ...GOLD, _key: keyFor('a') }, { ...GOLD, _key: keyFor('b'), _source: 'model' })];
    const dataset = await built({ answers: buildLog('a', 'b', 'c'), gold, keep_ids: true });
    return run(dataset, ({ item }) => (item.uid === 'a' ? JSON.stringify(answer) : 'No.'));
  }

  it("has upstream's shape", async () => {
    const files = await collectTexts(upstream.exportCell(await cell()));
    expect(parseRows(files['preds.jsonl']).slice(0, 2)).toMatchObject([
      { _key: keyFor('a'), ...answer },
      { _key: keyFor('b'), diagnosis: '', reason: expect.stringMatching(/^ERROR:/) as unknown, raw: 'No.' },
    ]);
    expect(parseRows(files['metrics.jsonl'])[0]).toMatchObject({
      _key: keyFor('a'),
      memory_correct: [true, false, true],
      diagnosis_correct: true,
      content_scores: null,
      rouge_l: 0.6,
    });
    expect(JSON.parse(files['summary.json'] ?? '')).toMatchObject({
      samples: 3,
      missing_gold: 1,
      memory: { acc: 0.222 },
      memory_by_type: { 'Information Extraction': { acc: 0.333 }, 'Multi-session Reasoning': { acc: 0 } },
      diagnosis: { acc: 0.5 },
      diagnosis_macro_f1: 0.333,
      content: { scored: 0, avg_rouge_l: 0.3 },
      tutorgauge: { gold_sources: { experts: 1, model: 1 } },
    });
  });

  it('marks model-labelled gold in the leaderboard and in each trial', async () => {
    const record = await cell();
    expect(await upstream.leaderboardRow(record)).toMatchObject({
      gold: 'experts and model-labelled',
      invented_history: 0.333,
    });
    const lines = [];
    for await (const { item, replay, verdict } of record.trials()) {
      lines.push(
        ...[...task.describe({ ...record, item }, replay), ...scoring.describe(verdict)].flatMap(
          (section) => section.lines,
        ),
      );
    }
    expect(lines).toContain('Diagnosis (model-labelled): Recall Failure');
    expect(lines).toContain('Cites "question 99": the log has no answer to this question');
  });
});
