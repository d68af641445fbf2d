import { aPlan, aRun } from '@tutorgauge/testing/planning';
import { runCaveats } from './caveats';
import { requireComparable, sharedMetrics } from './comparability';
import { runIdentity } from './identity';
import { describeOrigin, withCurrentMethods } from './origin';

const compare = (a, b) => () => requireComparable({ run: aRun(a, 'a'), index: 0 }, { run: aRun(b, 'b'), index: 0 });
const withScorer = (plan, change) => ({ ...plan, scorers: [{ ...plan.scorers[0], ...change }] });

describe("a run's identity", () => {
  const base = { tutors: ['one', 'two'] };

  it.each([{ tutors: ['two', 'one-alias'] }, { max_turns: 5, taxonomy: true }, { sample: 10 }, { budget_usd: 1 }])(
    'is the same with %j',
    (change) => expect(runIdentity(aPlan({ ...base, ...change }))).toBe(runIdentity(aPlan(base))),
  );

  it.each([
    { tutors: ['one'] },
    { modes: ['strict'] },
    { student: 'other' },
    { judge: 'other' },
    { scorer: 'blind' },
    { scorer: 'brevity' },
    { taxonomy: false },
    { max_turns: 3 },
    { sample: 9 },
    { trials: 2 },
  ])('differs with %j', (change) => {
    expect(runIdentity(aPlan({ ...base, ...change }))).not.toBe(runIdentity(aPlan(base)));
  });
});

describe('two runs', () => {
  it('compare across tutors, modes and added scorers, on the metrics that they share', () => {
    const [a, b] = [aPlan(), aPlan({ tutors: ['two'], modes: ['strict'], scorer: 'brevity' })];
    expect(compare(a, b)).not.toThrow();
    expect(sharedMetrics([a, b]).map(({ name }) => name)).toEqual([
      'appropriate_scaffolding',
      'appropriate_rigor',
      'avoids_overscaffold',
      'adaptivity',
    ]);
    expect(sharedMetrics([b, b]).at(-1).name).toBe('brevity');
  });

  it.each(['student', 'judge'])('do not compare with another %s', (role) => {
    expect(compare(aPlan(), aPlan({ [role]: 'other' }))).toThrow(`the ${role} differs`);
  });

  it.each(['moments', 'longterm'])('of %s do not compare with another task prompt', (benchmark) => {
    const plan = aPlan({}, benchmark);
    const changed = { ...plan, prompt_hashes: { ...plan.prompt_hashes, task: 'changed' } };
    expect(compare(plan, changed)).toThrow('the task prompt differs');
  });

  it('compare with the human tutor, who met no student or prompt', () => {
    const human = { ...aPlan({ tutors: ['human'], student: undefined }), prompt_hashes: {} };
    expect(compare(aPlan(), human)).not.toThrow();
  });
});

describe('a run that goes on after an upgrade', () => {
  const today = aPlan();
  const { version, prompt_hashes } = today.scorers[0];
  const upgraded = withCurrentMethods(withScorer(today, { version: version - 1, prompt_hashes: { annotate: 'old' } }));

  it('names both versions and both prompts, once', () => {
    expect(upgraded.scorers[0]).toMatchObject({ version, earlier_versions: [version - 1] });
    expect(describeOrigin(upgraded, '').prompt_hashes.annotate).toBe(`old+${prompt_hashes.annotate}`);
    expect(runCaveats(aRun(upgraded)).map(({ code }) => code)).toContain('scorer_upgraded');
    expect(withCurrentMethods(upgraded)).toEqual(upgraded);
  });

  it('does not compare with a run of one version', () => {
    expect(compare(upgraded, today)).toThrow(`paper v${version - 1}+v${version} and paper v${version}`);
  });

  it('is unchanged when its scorer and prompts are', () => {
    expect(withCurrentMethods(today)).toEqual(today);
  });
});
