// Prints the limiter's table in docs/models.md, and exits 1 if a figure misses its target.
import { setTimeout as sleep } from 'node:timers/promises';
import { Models, resolveModel } from '../libs/models/src';
import { startProvider } from '../libs/testing/src/provider/server';

const LIMIT = 50;
const CALLS = 1500;
const LATENCY_MS = 100;
const LEAST_USED = 0.8;
const MOST_REJECTED = 0.1;
const MODEL = resolveModel('openai/limited');
const PROMPT = { head: 'What is 3 times 4?', tail: '' };

/** The ways in which providers count. Each gives a function that says whether a request is admitted now. */
const COUNTERS: Record<string, () => (now: number) => boolean> = {
  'Sliding window': () => {
    const admitted: number[] = [];
    return (now) => now - (admitted.at(-LIMIT) ?? -Infinity) >= 1000 && admitted.push(now) > 0;
  },
  'Fixed window': () => {
    const seconds = new Map<number, number>();
    return (now) => {
      const second = Math.floor(now / 1000);
      const count = (seconds.get(second) ?? 0) + 1;
      seconds.set(second, count);
      return count <= LIMIT;
    };
  },
  'Token bucket': () => {
    let [tokens, filledAt] = [LIMIT, 0];
    return (now) => {
      [tokens, filledAt] = [Math.min(tokens + ((now - filledAt) * LIMIT) / 1000, LIMIT), now];
      return tokens >= 1 && tokens-- > 0;
    };
  },
};

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

async function measure(admit: (now: number) => boolean, processes: number, callers: number): Promise<string[]> {
  let [left, rejected, failed] = [CALLS, 0, 0];
  const provider = await startProvider({
    record: false,
    reply() {
      if (admit(performance.now())) return { delayMs: LATENCY_MS };
      rejected++;
      return { status: 429, headers: { 'retry-after': '1' } };
    },
  });
  async function keepCalling(models: Models): Promise<void> {
    while (left-- > 0) await models.call(MODEL, PROMPT, { owner: 'limiter' }).catch(() => failed++);
  }

  const began = performance.now();
  const instances = Array.from({ length: processes }, () => new Models({ env: provider.env }));
  await Promise.all(instances.flatMap((models) => Array.from({ length: callers }, () => keepCalling(models))));
  // The first second's allowance is there at once, so it counts as a second more.
  const used = (CALLS - failed) / (LIMIT * ((performance.now() - began) / 1000 + 1));
  const rejectedShare = rejected / provider.counts.received;
  await provider.close();

  const met = used >= LEAST_USED && rejectedShare < MOST_REJECTED && failed === 0;
  if (!met) process.exitCode = 1;
  return [`${processes} × ${callers}`, percent(used), percent(rejectedShare), `${failed}${met ? '' : ' (missed)'}`];
}

const LOADS = [
  [1, 16],
  [1, 64],
  [4, 16],
  [4, 32],
] as const;

// The first call of a process loads the SDK, which is no part of the measure.
const idle = await startProvider();
await new Models({ env: idle.env }).call(MODEL, PROMPT, { owner: 'limiter' });
await idle.close();

console.log('| Provider counts by | Instances × callers | Limit used | Requests rejected | Calls failed |');
console.log('| --- | --- | --- | --- | --- |');
for (const [processes, callers] of LOADS) {
  const rows = Object.entries(COUNTERS).map(async ([name, counter], index) => {
    // The three run side by side, and their opening bursts would wait for each other's CPU.
    await sleep(index * 1300);
    return [name, ...(await measure(counter(), processes, callers))];
  });
  for (const row of await Promise.all(rows)) console.log(`| ${row.join(' | ')} |`);
}
