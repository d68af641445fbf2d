import { loadCorpus, readCorpus, RULES, scoreLessons } from '.';

/** What the rules reach today, rounded down. Raise a floor when they improve. */
const FLOORS = {
  names_removed: 0.945,
  details_removed: 1,
  characters_kept: 1,
  numbers_kept: 0.97,
  clean_turns_unchanged: 0.968,
};

it('scores no lower on the corpus than the floors', async () => {
  const { measures } = await scoreLessons(await loadCorpus());
  const below = Object.entries(FLOORS).filter(([name, floor]) => measures[name].right / measures[name].of < floor);
  expect(below).toEqual([]);
});

it('scores each kind of mistake', async () => {
  const wronglyLabelled = [
    'T: Hi {character:Maya}, add {table} and {id:12}.',
    'call me on 07700 900461',
    '{Omar} got 7',
  ];
  expect((await scoreLessons(await readCorpus(wronglyLabelled.join('\n')))).measures).toEqual({
    names_removed: { right: 1, of: 2 },
    details_removed: { right: 0, of: 1 },
    characters_kept: { right: 0, of: 1 },
    numbers_kept: { right: 1, of: 3 },
    clean_turns_unchanged: { right: 0, of: 1 },
  });
});

it('has no two rules of one name', () => {
  expect(new Set(RULES.map(({ name }) => name)).size).toBe(RULES.length);
});

it.each(RULES)('the rule $name gets its examples right, and is needed for one', async ({ name, takes, leaves }) => {
  const lessons = await readCorpus(`${takes}\n\n${leaves}`);
  expect((await scoreLessons(lessons)).misses).toEqual([]);
  expect((await scoreLessons(lessons, { without: [name] })).misses).not.toEqual([]);
});
