import { aMoment } from '@tutorgauge/testing/moments';
import { aDataset, aPlan, aRun, catalog } from '@tutorgauge/testing/planning';
import { decisionCaveats, runCaveats } from './caveats';
import { requireComparable } from './comparability';
import { estimateRun } from './estimate';
import { reusePolicy, runIdentity } from './identity';
import { planRejudge, planResume, planRun } from './plan';

const OPUS = 'anthropic/claude-opus-4-6';
const THINKING = { thinking: { type: 'adaptive' } };
const real = { ...catalog, player: (name) => ({ name, provider: name.split('/')[0], id: name.split('/')[1] }) };
const plan = (request = {}) =>
  planRun(real, aDataset('moments', true), { dataset: 'set', tutors: ['openai/gpt-5.5'], ...request });
const compare = (a, b) => () => requireComparable({ run: aRun(a, 'a'), index: 0 }, { run: aRun(b, 'b'), index: 0 });

describe('the published settings', () => {
  it('make the default judge think, but neither the student nor a judge that was named', () => {
    expect([plan().judge.params, plan().student.params, plan({ judge: OPUS }).judge.params]).toEqual([
      THINKING,
      undefined,
      undefined,
    ]);
    expect(runIdentity(plan({ judge: OPUS, tutors: ['openai/ours'], preset: 'paper' }))).toBe(
      runIdentity(plan({ tutors: ['openai/ours'] })),
    );
  });

  it('reach the tutors with the preset', () => {
    const tutors = ['openai/gpt-5.5', 'anthropic/claude-opus-4-8', 'openai/ours'];
    expect(plan({ tutors, preset: 'paper' }).cells.map(({ tutor }) => tutor.params)).toEqual([
      { reasoning_effort: 'high' },
      { ...THINKING, output_config: { effort: 'xhigh' } },
      undefined,
    ]);
    expect(plan().cells[0].tutor.params).toBeUndefined();
  });

  it('stay as they were when a run is resumed or rejudged, and a corrected header is taken up', () => {
    const headers = { 'anthropic-workspace-id': 'w' };
    const corrected = { ...real, current: ({ name }) => ({ ...real.player(name), headers, stream: false }) };
    for (const stored of [plan(), plan({ judge: OPUS })]) {
      expect(planResume(corrected, stored).judge).toEqual({ ...stored.judge, headers, stream: false });
      expect(planRejudge(real, aRun(stored), {}).judge).toEqual(stored.judge);
    }
  });
});

describe('a baseline from before an upgrade', () => {
  it('is told the command that gives it the thinking judge, whichever side it is on', () => {
    const [old, now] = [plan({ judge: OPUS }), plan()];
    expect(compare(old, now)).toThrow(`\`tutorgauge runs rejudge a --judge ${OPUS} --preset paper --scorer paper\``);
    expect(compare(now, old)).toThrow('runs rejudge b --judge');
    expect(compare(planRejudge(real, aRun(old), { judge: OPUS, preset: 'paper', scorer: 'paper' }), now)).not.toThrow();
  });

  it("is told the command that gives it today's prompts", () => {
    const now = aPlan({ scorer: 'blind' });
    const old = { ...now, scorers: [{ ...now.scorers[0], prompt_hashes: { blind: 'earlier' } }] };
    expect(compare(now, old)).toThrow('`tutorgauge runs rejudge b --judge judge --scorer blind`,');
    expect(compare(now, planRejudge(catalog, aRun(old), { judge: 'judge', scorer: 'blind' }))).not.toThrow();
  });
});

it.each([
  [{ url: 'http://127.0.0.1/reply' }, 'replaying'],
  [{ base_url: 'http://127.0.0.1/v1' }, 'replaying'],
  [{}, 'any'],
])('with a tutor at %j, the earlier runs that may stand in are: %s', (address, policy) => {
  const planned = plan();
  Object.assign(planned.cells[0].tutor, address);
  expect(reusePolicy(planned)).toBe(policy);
});

describe('the model that answered', () => {
  const judgedBy = (judge, ...names) => ({
    ...aRun(plan({ judge })),
    summary: {
      cells: [],
      answered_by: names.map((answered_by) => ({ role: 'judge', model: judge, answered_by, calls: 2 })),
    },
  });
  const codes = (caveats) => caveats.map(({ code }) => code).filter((code) => code.includes('model'));

  it.each([
    ['openai/gpt-5.5', ['gpt-5.5-2026-04-23'], []],
    ['anthropic/claude-haiku-4-5', ['claude-haiku-4-5-20251001'], []],
    ['gemini/gemini-2.0-flash', ['models/gemini-2.0-flash-001'], []],
    ['ollama/qwen3', ['qwen3:latest'], []],
    ['openai/gpt-5', ['gpt-5-mini-2025-08-07'], ['other_model']],
    ['openai/gpt-5', ['gpt-5.5'], ['other_model']],
    ['openai/gpt-4o-2024-05-13', ['gpt-4o-2024-08-06'], ['other_model']],
    ['openai/gpt-4o', ['gpt-4o-2024-05-13', 'gpt-4o-2024-08-06'], ['model_changed']],
  ])('for %s, being %j, warns of %j', (judge, names, expected) => {
    expect(codes(runCaveats(judgedBy(judge, ...names)))).toEqual(expected);
  });

  it.each([
    ['maths', []],
    ['gpt-4o', ['other_model']],
  ])('for the Azure deployment %s, being gpt-5.5, warns of %j', (deployment, expected) => {
    const run = judgedBy(`openai/${deployment}`, 'gpt-5.5');
    run.plan.judge.base_url = 'https://ours.openai.azure.com/openai/v1';
    expect(codes(runCaveats(run))).toEqual(expected);
  });

  it('warns when compared runs differ in it, and not when one recorded none', () => {
    const [may, august] = ['05-13', '08-06'].map((day) => judgedBy('openai/gpt-4o', `gpt-4o-2024-${day}`));
    expect(codes(decisionCaveats([may, august]))).toEqual(['judge_model_differs']);
    expect(codes(decisionCaveats([may, may, judgedBy('openai/gpt-4o')]))).toEqual([]);
  });
});

it.each([
  [OPUS, false],
  ['anthropic/claude-opus-4-8', true],
])('a dry run of %s with a prompt of 2,000 tokens assumes caching: %s', async (tutor, cached) => {
  const planned = plan({ tutors: [tutor], modes: [{ name: 'long', prompt: 'word '.repeat(2000) }] });
  let read = 0;
  await estimateRun(planned, [{ item: aMoment(), shared: null, settings: planned.settings }], 1, (_, usage, role) => {
    read += role === 'tutor' ? usage.cache_read : 0;
    return 0;
  });
  expect(read > 0).toBe(cached);
});
