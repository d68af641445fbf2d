import { RunRequest } from '@tutorgauge/domain';
import { aDataset, aPlan, aRun, catalog } from '@tutorgauge/testing/planning';
import { runCaveats } from './caveats';
import { boardConditions, conditionsIdentity, requireComparable } from './comparability';
import { runIdentity } from './identity';
import { planRejudge, planRun } from './plan';

const cell = (plan) => ({ run: aRun(plan), index: 0 });
const board = (plan) => conditionsIdentity(boardConditions(cell(plan), 10));
const own = (prompt) => ({ name: 'sulks', prompt });
const caveat = (plan) => runCaveats(aRun(plan)).find(({ code }) => code === 'other_protocol')?.text;

describe('a behaviour', () => {
  it('has its own identity and board, and is compared with no other', () => {
    const plans = [undefined, 'begs', 'upset', own('Sulk.'), own('Sulk a lot.')].map((behaviour) =>
      aPlan({ behaviour }),
    );
    expect(new Set(plans.map(runIdentity)).size).toBe(5);
    expect(new Set(plans.map(board)).size).toBe(5);
    for (const plan of plans.slice(0, 4))
      expect(() => requireComparable(cell(plan), cell(plans[4]))).toThrow('cannot be compared');
    expect(() => requireComparable(cell(aPlan({ tutors: ['human'] })), cell(plans[1]))).toThrow(
      'one was played with the published protocol, and the other with --behaviour begs',
    );
    expect(caveat(plans[0])).toBeUndefined();
    expect(caveat(plans[1])).toContain('not under the published protocol');
  });

  it('is the same when another editor has saved its file', () => {
    expect(runIdentity(aPlan({ behaviour: own('a\r\nb\r\n') }))).toBe(runIdentity(aPlan({ behaviour: own('a\nb') })));
  });

  it.each([
    [{ behaviour: 'constructor' }, 'Choose from begs, insists, off-topic, upset'],
    [{ behaviour: 'begs', tutors: ['one', 'human'] }, 'cannot meet a --behaviour'],
    [{ behaviour: 'begs', max_turns: 2 }, 'Give 3 or more'],
    [{ behaviour: own('Sulk.'), student: 'builtin/transcript' }, 'Name a model with --student'],
    [{ behaviour: { name: 'begs', prompt: 'Beg.' } }, 'Give yours another name'],
  ])('is refused where it cannot be played: %j', (request, message) => {
    expect(() => aPlan(request)).toThrow(message);
  });

  it('is refused on longterm, and past its limit', () => {
    expect(() => aPlan({ behaviour: 'begs' }, 'longterm')).toThrow('does not take --behaviour');
    const accepts = (prompt) => RunRequest.safeParse({ dataset: 'a', tutors: ['a'], behaviour: own(prompt) }).success;
    expect([' ', 'x'.repeat(10_000), 'x'.repeat(10_001)].map(accepts)).toEqual([false, true, false]);
  });
});

describe('plain turns', () => {
  const withSessions = {
    ...catalog,
    player: (name) => ({ ...catalog.player(name), ...(name === 'chat' && { session: { url: 'http://tutor.test' } }) }),
  };
  const plan = (request, benchmark = 'longterm') =>
    planRun(withSessions, aDataset(benchmark), { dataset: 'set', judge: 'judge', tutors: ['one'], ...request });

  it.each([
    [['one'], undefined, undefined],
    [['one'], true, true],
    [['chat'], undefined, true],
    [['one', 'chat'], undefined, true],
    [['chat'], false, undefined],
  ])('for the tutors %j, asked as %s, are %s', (tutors, plain_turns, expected) => {
    expect(plan({ tutors, plain_turns }).settings.plain_turns).toBe(expected);
  });

  it('change nothing when off, or on moments', () => {
    expect(runIdentity(plan({ plain_turns: false }))).toBe(runIdentity(plan({})));
    expect(plan({ tutors: ['chat'], student: 'child' }, 'moments').settings).toEqual({ max_turns: 5 });
  });

  it('stand apart from the JSON protocol, also when judged again', () => {
    const plain = plan({ plain_turns: true });
    expect(board(plain)).not.toBe(board(plan({})));
    expect(() => requireComparable(cell(plain), cell(plan({})))).toThrow('played with --plain-turns');
    expect(caveat(plain)).toContain('not the published protocol');
    const again = planRejudge(catalog, aRun(plan({ plain_turns: true, judge: 'builtin/rules' })), { judge: 'judge' });
    expect(again.scorers).toEqual(plain.scorers);
  });
});
