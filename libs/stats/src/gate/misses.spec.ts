import { MissCounter } from './misses';

const metric = { name: 'kind', title: 'Kind', range: [0, 1], sum: 'value', count: 'judged', undecided: 'undecided' };
const scored = (marks) => ({ stage: 'scored', marks });
const TRIALS = {
  met: scored({ judged: 1, value: 1 }),
  partly: scored({ judged: 1, value: 0.5 }),
  missed: scored({ judged: 1 }),
  inapplicable: scored({}),
  undecided: scored({ undecided: 1 }),
  failed: { stage: 'failed', marks: null },
  waiting: { stage: 'judge', marks: null },
};

function count(trials: string, atMost: number, dismissed: number[] = [], of = metric) {
  const counter = new MissCounter(of, atMost, new Set(dismissed));
  trials.split(' ').forEach((name, index) => counter.add({ position: index + 1, ...TRIALS[name] }));
  return counter.check();
}

describe('a count of misses', () => {
  const mixed = 'failed met partly inapplicable undecided missed waiting';

  it('takes in what could not be judged, and not what did not apply', () => {
    expect(count(mixed, 5).misses).toMatchObject({ found: 2, unjudged: 3, counted: 5 });
    expect([5, 4].map((atMost) => count(mixed, atMost).holds)).toEqual([true, false]);
    expect(count('inapplicable inapplicable', 0).holds).toBe(true);
  });

  it('lists the worst first, and ten at most', () => {
    expect(count(mixed, 0).misses.listed.map(({ position }) => position)).toEqual([6, 3, 1, 5, 7]);
    const { listed } = count(`${'partly '.repeat(20)}missed`, 0).misses;
    expect(listed.map(({ position }) => position)).toEqual([21, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
  });

  it('leaves out a dismissed miss, but no trial that was not judged, and gives both counts', () => {
    const { misses, text } = count(mixed, 0, [1, 5, 6]);
    expect(misses).toMatchObject({ found: 2, dismissed: 1, counted: 4 });
    expect(text).toMatch(/has 4 misses.*found 2 .*1 dismissed/);
  });

  it('never holds when the judge decided no trial', () => {
    expect(count('undecided undecided failed', 100).holds).toBe(false);
    expect(count('undecided inapplicable', 1).holds).toBe(true);
  });

  it('counts the other way where lower is better', () => {
    expect(count('met met missed', 0, [], { ...metric, lowerIsBetter: true }).misses.found).toBe(2);
  });
});
