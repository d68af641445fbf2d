import { aPlan, aRun } from '@tutorgauge/testing/planning';
import { chooseMetric, findTies, groupIntoBoards, keepNewest, rankCells } from './ranking';

const metric = { name: 'score', headline: true, range: [0, 1], sum: 'hit', count: 'n' };

function aCell(id, request = {}, { value = 0.5, failed = 0, change = {} } = {}) {
  const scores = { planned: 100, scored: 100 - failed, failed, metrics: { score: { value } } };
  return { run: { ...aRun({ ...aPlan(request), ...change }, id), summary: { cells: [scores] } }, index: 0 };
}
const ids = (cells) => cells.map(({ run }) => run.id);
const human = { tutors: ['human'], student: undefined };

describe('boards', () => {
  it.each([{ judge: 'other' }, { student: 'other' }, { scorer: 'blind' }, { max_turns: 3 }, { sample: 5 }])(
    'keep a run with %j apart',
    (request) => {
      const cells = [aCell('a'), aCell('b', request), aCell('c', { tutors: ['two'] })];
      expect(groupIntoBoards(cells).map(ids)).toEqual([['a', 'c'], ['b']]);
    },
  );

  it('keep another task prompt apart', () => {
    expect(groupIntoBoards([aCell('a'), aCell('b', {}, { change: { prompt_hashes: {} } })])).toHaveLength(2);
  });

  it('are not split by an option or an added scorer, unless ranked by its metric', () => {
    const cells = [aCell('a'), aCell('b', { taxonomy: false }), aCell('c', { scorer: 'brevity' })];
    expect(groupIntoBoards(cells).map(ids)).toEqual([['a', 'b', 'c']]);
    expect(groupIntoBoards(cells, 'brevity').map(ids)).toEqual([['a', 'b'], ['c']]);
  });

  it('take the human reference wherever only the student differs', () => {
    const cells = [aCell('h', human), aCell('a'), aCell('b', { student: 'other' }), aCell('c', { judge: 'other' })];
    expect(groupIntoBoards(cells).map(ids)).toEqual([['a', 'h'], ['b', 'h'], ['c']]);
  });
});

describe('a rerun', () => {
  it('replaces the run before it, unless too much of it failed', () => {
    expect(ids(keepNewest([aCell('new'), aCell('old')]))).toEqual(['new']);
    expect(ids(keepNewest([aCell('new', {}, { failed: 50 }), aCell('old')]))).toEqual(['old']);
  });

  it('stands beside it when the tutor is at an address', () => {
    const change = { cells: [{ tutor: { name: 'ours', provider: 'url', id: 'ours', url: 'http://x' }, mode: {} }] };
    expect(ids(keepNewest([aCell('new', {}, { change }), aCell('old', {}, { change })]))).toEqual(['new', 'old']);
  });
});

describe('ranks', () => {
  const cells = [
    aCell('low', {}, { value: 0.2 }),
    aCell('top', {}, { value: 0.9 }),
    aCell('twin', {}, { value: 0.9 }),
    aCell('human', human, { value: 1 }),
    aCell('broken', {}, { value: 1, failed: 50 }),
    aCell('none', {}, { value: null }),
  ];
  const ranks = (by) => rankCells(cells, by).map(({ cell, rank }) => `${rank} ${cell.run.id}`);

  it('are shared by equal scores, and leave out the reference and what cannot be trusted', () => {
    expect(ranks(metric)).toEqual(['1 top', '1 twin', '3 low']);
  });

  it('are reversed where lower is better', () => {
    expect(ranks({ ...metric, lowerIsBetter: true })).toEqual(['1 low', '2 top', '2 twin']);
  });

  it('go by the first headline metric that has a value', () => {
    const empty = { name: 'empty', headline: true };
    expect(chooseMetric(cells, [empty, metric])).toBe(metric);
    expect(chooseMetric(cells, [empty, metric], 'empty')).toBe(empty);
  });

  it('are tied where a paired comparison cannot tell', async () => {
    const hitting = (hits) => ({
      items: new Map(
        Array.from({ length: 40 }, (_, at) => [at, { cluster: at, marks: { n: 1, hit: Number(at < hits) } }]),
      ),
    });
    expect(await findTies([hitting(36), hitting(35), hitting(5)], metric)).toEqual([[1], [0], []]);
  });
});
