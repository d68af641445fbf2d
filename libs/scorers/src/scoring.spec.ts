import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { Scoring } from './scoring';

const judge = { name: 'judge', provider: 'openai', id: 'judge' };
const asking = (name, added) => ({
  spec: { name, added },
  scorer: { metrics: [], model: { version: 2, score: (_, ask) => ask('same', {}, z.string()) } },
});
const scoring = new Scoring([asking('own', false), asking('one', true), asking('two', true)], judge);
const echo = async (step) => step;

it("never gives one scorer another's answer, though they ask the same step", async () => {
  expect(await scoring.score({}, echo)).toEqual([
    { scorer: 'own', version: 2, judge: 'judge', verdict: 'same' },
    { scorer: 'one', version: 2, judge: 'judge', verdict: 'one/same' },
    { scorer: 'two', version: 2, judge: 'judge', verdict: 'two/same' },
  ]);
});

it('asks nothing for a verdict that is kept', async () => {
  const verdicts = await scoring.score({}, echo, [{ scorer: 'one', verdict: 'kept' }]);
  expect(verdicts.map(({ verdict }) => verdict)).toEqual(['same', 'kept', 'two/same']);
});

it('waits for a call in a batch before it fails for another', async () => {
  const ask = async (step) => {
    throw Object.assign(new Error(step), { name: step === 'two/same' ? 'BatchPendingError' : 'CallFailure' });
  };
  await expect(scoring.score({}, ask)).rejects.toThrow('two/same');
});

it("has the contributors' guide show the example scorer as it is", () => {
  const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');
  expect(read('../../../CONTRIBUTING.md')).toContain(read('brevity/brevity.ts'));
});
