import type { TrialSummary } from '@tutorgauge/domain';
import { selectTrials, type TrialSource } from './selection';

/** Two cells on each item, with a scene of 10 kB. */
function buildRun(items: number, fails = (position: number) => position < 0): TrialSource {
  const outcomes = Array.from({ length: items * 2 }, (_, index): TrialSummary => {
    const [position, item] = [index + 1, Math.floor(index / 2) + 1];
    const stage = fails(position) ? 'failed' : 'scored';
    return {
      id: `t${position}`,
      position,
      cell: index % 2,
      repeat: 1,
      item,
      key: `k${item}`,
      label: 'rigor',
      stage,
      marks: null,
      failure: null,
    };
  });
  return { outcomes, read: async (position) => ({ ...outcomes[position - 1]!, scene: 'x'.repeat(10_000) }) };
}

describe('choosing a report’s trials', () => {
  it('takes all of a run that just fits, in order, with each scene once', async () => {
    const { trials, scenes, selection } = await selectTrials(buildRun(3), { trials: 6, bytes: 35_000 });
    expect(trials.map(({ position }) => position)).toEqual([1, 2, 3, 4, 5, 6]);
    expect(Object.keys(scenes)).toEqual(['1', '2', '3']);
    expect(selection).toBeNull();
  });

  it('draws whole items from all over a large run, the same each time, and says so', async () => {
    const choose = () => selectTrials(buildRun(25_000), { trials: 200, bytes: Infinity });
    const { trials, selection } = await choose();
    const items = new Set(trials.map(({ item }) => item));
    expect([trials.length, items.size]).toEqual([200, 100]);
    expect(new Set([...items].map((item) => Math.ceil(item / 5000))).size).toBe(5);
    expect(selection).toContain('200 of the run’s 50,000 trials');
    expect((await choose()).trials).toEqual(trials);
  });

  it('keeps a rare failure, and is not filled by common ones', async () => {
    const room = { trials: 200, bytes: Infinity };
    const rare = await selectTrials(
      buildRun(25_000, (position) => position === 49_999),
      room,
    );
    expect(rare.trials.filter(({ stage }) => stage === 'failed').map(({ position }) => position)).toEqual([49_999]);
    const common = await selectTrials(
      buildRun(25_000, (position) => position % 2 === 0),
      room,
    );
    expect(common.trials.filter(({ stage }) => stage === 'scored').length).toBeGreaterThan(90);
  });

  it('stops when the bytes are used up', async () => {
    const { trials, scenes, selection } = await selectTrials(buildRun(100), { trials: 200, bytes: 55_000 });
    expect([trials.length, Object.keys(scenes).length]).toEqual([10, 5]);
    expect(selection).toContain('10 of the run’s 200 trials');
  });
});
