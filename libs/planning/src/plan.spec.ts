import { InputError } from '@tutorgauge/domain';
import { aMoment } from '@tutorgauge/testing/moments';
import { aDataset, aPlan, aRun, catalog } from '@tutorgauge/testing/planning';
import { estimateRun } from './estimate';
import { calledModels } from './kinds';
import { planContinuation, planImport, planRejudge, planRun } from './plan';

const names = (plan) => plan.scorers.map(({ name }) => name);

describe('a run', () => {
  it('has a cell for each tutor and mode, and one for the human tutor', () => {
    const { cells } = aPlan({ tutors: ['one', 'human', 'one'], modes: ['kind', 'strict'] });
    expect(cells.map(({ tutor, mode }) => `${tutor.name} ${mode.name}`)).toEqual([
      'one kind',
      'one strict',
      'human none',
    ]);
  });

  it("gives each task its own settings, and refuses another's", () => {
    expect(aPlan().settings).toEqual({ max_turns: 5 });
    expect(aPlan({ preset: 'paper', taxonomy: false }, 'longterm').settings).toEqual({
      history: 100,
      related_only: false,
      features: false,
    });
    expect(() => aPlan({ related_only: true })).toThrow('A moments dataset does not take --related-only');
    expect(() => aPlan({ max_turns: 3 }, 'longterm')).toThrow('A longterm dataset does not take --max-turns');
  });

  it.each([
    [{}, true],
    [{ taxonomy: false }, false],
    [{ taxonomy: true, judge: 'builtin/rules' }, false],
  ])("stores its scorer's options with the scorer: %j", (request, taxonomy) => {
    expect(aPlan(request).scorers).toMatchObject([{ name: 'paper', options: { taxonomy } }]);
  });

  it("replaces the benchmark's scorer with another of its own, and runs any other beside it", () => {
    expect(names(aPlan({ scorer: 'blind' }))).toEqual(['blind']);
    expect(names(aPlan({ scorer: 'brevity' }, 'longterm'))).toEqual(['paper', 'brevity']);
    expect(names(aPlan({ scorer: 'brevity', scorers: ['blind', 'brevity'] }))).toEqual(['blind', 'brevity']);
  });

  it('refuses two scorers with one metric, and one that only reads imports', () => {
    expect(() => aPlan({ scorers: ['paper', 'blind'] })).toThrow('both have a metric "appropriate_scaffolding"');
    expect(() => aPlan({ scorer: 'upstream' })).toThrow('no scorer "upstream"');
  });

  it('sends only public text to the published student and judge unasked', () => {
    const request = { dataset: 'set', tutors: ['one'] };
    expect(planRun(catalog, aDataset('moments', true), request).judge.name).toBe('anthropic/claude-opus-4-6');
    expect(() => planRun(catalog, aDataset(), request)).toThrow('you must name them');
  });

  it('says that a model which the server does not offer was only the default', () => {
    const player = (name, ...rest) => {
      if (name.startsWith('anthropic/')) throw new InputError('It is not offered.');
      return catalog.player(name, ...rest);
    };
    const plan = (judge?) => () =>
      planRun({ ...catalog, player }, aDataset('moments', true), {
        dataset: 'set',
        tutors: ['one'],
        student: 'child',
        judge,
      });
    expect(plan()).toThrow('is the default judge. Name a model with --judge.');
    expect(plan('anthropic/other')).toThrow(/^It is not offered\.$/);
  });

  it('is refused past the limit on trials', () => {
    const request = { dataset: 'set', tutors: ['human'], trials: 100 };
    expect(() => planRun(catalog, { ...aDataset(), items: 10_001 }, request)).toThrow('1,000,100');
  });

  it('keeps the order of its cells when a request in another order continues it', () => {
    const continued = planContinuation(aPlan({ tutors: ['one', 'two'] }), aPlan({ tutors: ['two-alias', 'one'] }));
    expect(continued.cells.map(({ tutor }) => tutor.name)).toEqual(['one', 'two-alias']);
  });
});

describe('a rejudged run', () => {
  const rejudge = (request, plan = aPlan()) => planRejudge(catalog, aRun(plan), request);

  it('calls the judge alone', () => {
    const plan = rejudge({ judge: 'other' });
    expect(plan).toMatchObject({ kind: 'rejudge', run_id: 'first', first: 'play', hosts: ['other'] });
    expect(calledModels(plan)).toMatchObject({ tutor: [], student: [] });
  });

  it.each([
    [{ scorer: 'brevity' }, ['paper']],
    [{ scorer: 'brevity', judge: 'judge-alias' }, ['paper']],
    [{ scorer: 'brevity', judge: 'other' }, []],
    [{ scorer: 'brevity', taxonomy: false }, []],
    [{ scorer: 'brevity', fresh: true }, []],
    [{}, []],
  ])('with %j keeps the verdicts of %j', (request, kept) => {
    expect(rejudge(request).kept).toEqual(kept);
  });

  it('inherits the scorers, and the options that a user chose', () => {
    const chosen = aPlan({ scorers: ['blind', 'brevity'], taxonomy: false });
    expect(rejudge({ judge: 'other' }, chosen).scorers).toMatchObject([
      { name: 'blind', options: { taxonomy: false } },
      { name: 'brevity' },
    ]);
    expect(rejudge({ judge: 'other' }, aPlan({ judge: 'builtin/rules' })).scorers[0].options).toEqual({
      taxonomy: true,
    });
  });

  it('needs a judge named when the run was imported', () => {
    const cell = { tutor: 't', mode: 'plain', student: 's', judge: 'j', settings: {}, trials: [] };
    const imported = planImport(aDataset(), [cell], '1.0.0');
    expect(calledModels(imported)).toEqual({ tutor: [], student: [], judge: [] });
    expect(() => rejudge({}, imported)).toThrow('Name one with --judge');
    expect(rejudge({ judge: 'other' }, imported)).toMatchObject({ first: 'import', scorers: [{ name: 'paper' }] });
  });
});

describe('an estimate', () => {
  const calls = async (plan) => {
    const scene = { item: aMoment(), shared: null, settings: plan.settings };
    const { parts } = await estimateRun(plan, [scene], 10, () => 0);
    return Object.fromEntries(parts.map(({ role, calls }) => [role, calls]));
  };

  it('counts three tutor turns, two student turns and four judge calls for each trial', async () => {
    expect(await calls(aPlan({ taxonomy: false }))).toEqual({ tutor: 30, student: 20, judge: 40 });
  });

  it('counts neither the replays nor the verdicts that a rejudged run takes over', async () => {
    expect(await calls(planRejudge(catalog, aRun(), {}))).toEqual({ judge: 50 });
    expect(await calls(planRejudge(catalog, aRun(), { scorer: 'brevity' }))).toEqual({});
  });
});
