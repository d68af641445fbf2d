import { jest } from '@jest/globals';
import { Limiter } from './limiter';

// The clock is simulated, so these figures are the same on any machine.
beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Sixteen callers for each limiter, against a sliding window of one second. Gives when each request was decided. */
async function load(replicas: number, seconds: number, limitAt: (second: number) => number) {
  const accepted: number[] = [];
  const rejected: number[] = [];
  const began = performance.now();
  async function keepCalling(limiter: Limiter, place: number): Promise<never> {
    for (;;) {
      const turn = await limiter.take();
      await sleep(1 + (place % 7));
      const now = (performance.now() - began) / 1000;
      const limit = limitAt(now);
      const isAdmitted = limit > 0 && now - (accepted.at(-limit) ?? -1) >= 1;
      (isAdmitted ? accepted : rejected).push(now);
      if (isAdmitted) limiter.accepted(turn);
      else limiter.rejected(turn, 1000);
      await sleep(isAdmitted ? 100 : 1000 + place * 15);
    }
  }
  const limiters = Array.from({ length: replicas }, () => new Limiter());
  for (const limiter of limiters) for (let place = 0; place < 16; place++) void keepCalling(limiter, place);
  await jest.advanceTimersByTimeAsync(seconds * 1000);
  jest.clearAllTimers();
  return { accepted, rejected };
}

test.each([
  [1, 50],
  [4, 50],
  [1, 10],
])('%d replicas use 80%% of %d calls a second, with under 10%% rejected', async (replicas, limit) => {
  const { accepted, rejected } = await load(replicas, 30, () => limit);
  expect(accepted.length / (30 * limit)).toBeGreaterThan(0.8);
  expect(rejected.length / (accepted.length + rejected.length)).toBeLessThan(0.1);
});

test.each([
  ['a limit that was raised', (second: number) => (second < 5 ? 10 : 40)],
  ['an outage', (second: number) => (second > 5 && second < 15 ? 0 : 40)],
])('the pace recovers after %s', async (_, limitAt) => {
  const { accepted } = await load(1, 35, limitAt);
  expect(accepted.filter((second) => second > 30).length).toBeGreaterThan(0.8 * 40 * 5);
});

test('nothing is held back before the first rejection', async () => {
  const limiter = new Limiter();
  const turns = await Promise.all(Array.from({ length: 500 }, () => limiter.take()));
  expect(new Set(turns)).toEqual(new Set(['unpaced']));
});

test('a long retry-after holds back every call, and a caller can leave the line', async () => {
  const limiter = new Limiter();
  limiter.rejected(await limiter.take(), 20_000);
  const controller = new AbortController();
  const leaving = limiter.take(controller.signal);
  const served = jest.fn();
  void limiter.take().then(served);
  controller.abort(new Error('Stopped'));
  await expect(leaving).rejects.toThrow('Stopped');
  await jest.advanceTimersByTimeAsync(19_999);
  expect(served).not.toHaveBeenCalled();
  await jest.advanceTimersByTimeAsync(2);
  expect(served).toHaveBeenCalled();
});
