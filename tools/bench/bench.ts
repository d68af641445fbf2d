// `npm run bench [-- PART…]` prints the figures of docs/performance.md, and exits 1 if one misses its target. Linux only.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import {
  ACTORS_CONFIG,
  CAST,
  chatRecord,
  momentsFile,
  SERVICES,
  start,
  startTutorgauge,
  until,
  Workplace,
  type Tutorgauge,
} from '@tutorgauge/testing';
import { measure, computeRatio, scriptAt, startProviderProcess, type Measured, type Provider } from './instruments';
import { measureNeighbours } from './neighbours';
import { CONCURRENCY, ITEMS, SIZES } from './workload';

function report(name: string, value: number, target: { most?: number; least?: number } = {}): void {
  const { most = Infinity, least = -Infinity } = target;
  const isMet = value <= most && value >= least;
  const verdict = Object.entries(target).map(([bound, limit]) => `${isMet ? 'met' : 'MISSED'}: at ${bound} ${limit}`);
  console.log([name.padEnd(66), value.toFixed(2).padStart(8), ...verdict].join('  '));
  if (!isMet) process.exitCode = 1;
}

async function inWorkplace<T>(items: number, work: (place: Workplace, provider: Provider) => Promise<T>): Promise<T> {
  const provider = await startProviderProcess();
  const place = await Workplace.create({ ...provider.env, NODE_OPTIONS: process.env['BENCH_NODE_OPTIONS'] });
  try {
    await place.write('tutorgauge.yaml', ACTORS_CONFIG);
    await place.write('moments.jsonl', momentsFile(items, SIZES));
    return await work(place, provider);
  } finally {
    provider.stop();
    await place.remove();
  }
}

function bareLoop(): Promise<Measured> {
  return inWorkplace(ITEMS, ({ dir, env }, provider) =>
    measure(provider, start(process.execPath, [scriptAt('bare-loop'), 'moments.jsonl'], { cwd: dir, env })),
  );
}

function embeddedRun(items: number): Promise<Measured & { storedKb: number }> {
  return inWorkplace(items, async (place, provider) => {
    const run = `run --dataset moments.jsonl --tutors adaptive --student student --judge judge --no-taxonomy --concurrency ${CONCURRENCY}`;
    const measured = await measure(provider, place.spawn(run));
    const database = await PGlite.create(join(place.dir, '.tutorgauge/database'));
    const { rows } = await database.query<{ bytes: number }>(
      `SELECT sum(pg_total_relation_size(name::regclass))::float8 AS bytes FROM unnest('{run,trial,call,spending}'::text[]) name`,
    );
    await database.close();
    return { ...measured, storedKb: rows[0]!.bytes / 1000 / items };
  });
}

/** Reads and scores a log of conversations of 21 turns, by the two commands that a user gives. */
function scoreLog(count: number): Promise<{ peakMb: number; msEach: number; cpuMsEach: number }> {
  function* lines(): Generator<string> {
    for (let index = 0; index < count; index++)
      yield `${JSON.stringify({ ...chatRecord(index, 8), student_id: `pupil-${Math.floor(index / 10)}` })}\n`;
  }
  return inWorkplace(0, async (place, provider) => {
    await writeFile(join(place.dir, 'chats.jsonl'), lines());
    const read = await measure(
      provider,
      place.spawn('datasets create live --conversations chats.jsonl --keep metadata.grade'),
    );
    const scored = await measure(
      provider,
      place.spawn('score --dataset live --rubric essentials --judge builtin/rules'),
    );
    return {
      peakMb: Math.max(read.peakMb, scored.peakMb),
      msEach: ((read.seconds + scored.seconds) * 1000) / count,
      cpuMsEach: (read.cpuMs + scored.cpuMs) / count,
    };
  });
}

async function inCluster(
  slots: number | undefined,
  items: number,
  work: (tg: Tutorgauge, provider: Provider) => Promise<void>,
): Promise<void> {
  const provider = await startProviderProcess(slots);
  const tg = await startTutorgauge({
    mode: 'cluster',
    durable: true,
    env: provider.env,
    config: { models: { ...ACTORS_CONFIG.models, slow: { model: 'openai/slow' } } },
    processes: SERVICES.map((service) => [service]),
  });
  try {
    await tg.build('moments', { moments: { 'moments.jsonl': momentsFile(items, SIZES) } });
    await work(tg, provider);
  } finally {
    provider.stop();
    await tg.stop();
  }
}

const REQUEST = { dataset: 'moments', tutors: ['adaptive'], ...CAST, concurrency: CONCURRENCY, fresh: true };
let small: ReturnType<typeof embeddedRun> | undefined;

const parts: Record<string, () => Promise<void>> = {
  async embedded() {
    const [bare, run] = [await bareLoop(), await (small = embeddedRun(ITEMS))];
    report('Bare loop: time ÷ the least possible', bare.ratio);
    report('Bare loop: CPU for each call, ms', bare.cpuPerCallMs);
    report('Embedded: time ÷ the least possible', run.ratio, { most: 1.25 });
    report('Embedded: CPU for each call, ms', run.cpuPerCallMs);
    report("Embedded: CPU for each call ÷ the bare loop's", run.cpuPerCallMs / bare.cpuPerCallMs, { most: 2 });
    report('Embedded: stored for each trial, KB', run.storedKb, { most: 20 });
  },

  cluster: () =>
    inCluster(undefined, ITEMS, async (tg, provider) => {
      await tg.run(REQUEST);
      report('Separate services: time ÷ the least possible', computeRatio(await provider.tell('mark')), { most: 1.5 });
    }),

  ceiling: () =>
    inCluster(1000, ITEMS, async (tg, provider) => {
      await tg.run({ ...REQUEST, trials: 3, concurrency: 512 });
      const { calls, first, last } = await provider.tell('mark');
      report('Separate services, with no limit at the provider: calls a second', (calls * 1000) / (last - first));
    }),

  async scale() {
    const [one, ten] = [await (small ?? embeddedRun(ITEMS)), await embeddedRun(10 * ITEMS)];
    report('520 items: peak memory, MB', one.peakMb);
    report('5,200 items: peak memory, MB', ten.peakMb, { most: 1000 });
    report('Peak memory at 5,200 ÷ at 520', ten.peakMb / one.peakMb, { most: 1.3 });
    report('520 items: ms for each, start to end', (one.seconds * 1000) / ITEMS);
    report('Time for each item at 5,200 ÷ at 520', ten.seconds / 10 / one.seconds, { most: 1 });
  },

  async conversations() {
    const [one, ten] = [await scoreLog(10_000), await scoreLog(100_000)];
    report('10,000 conversations: peak memory, MB', one.peakMb);
    report('100,000 conversations: peak memory, MB', ten.peakMb, { most: 1000 });
    report('10,000 conversations: CPU for each, ms', one.cpuMsEach);
    report('100,000 conversations: CPU for each, ms', ten.cpuMsEach);
    report('10,000 conversations: ms for each, read and scored', one.msEach);
    report('100,000 conversations: ms for each, read and scored', ten.msEach, { most: Number(one.msEach.toFixed(2)) });
  },

  judges: () =>
    inCluster(1000, 1000, async (tg, provider) => {
      const played = await tg.run({ ...REQUEST, tutors: ['human'] });
      const throughput = async (): Promise<number> => {
        await provider.tell('mark');
        await tg.ended((await tg.client.rejudgeRun({ id: played.id, body: { concurrency: 8, fresh: true } })).id);
        const { first, last } = await provider.tell('mark');
        return (played.planned * 1000) / (last - first);
      };
      const one = await throughput();
      await Promise.all([1, 2, 3].map(() => tg.serve(['judge'])));
      const four = await throughput();
      report('One judge process: trials a second', one);
      report('Four judge processes ÷ one', four / one, { least: 3.5 });
    }),

  fairness: () =>
    inCluster(undefined, ITEMS, async (tg) => {
      const secondsOfSmallRun = async (): Promise<number> => {
        const started = Date.now();
        await tg.run({ ...REQUEST, sample: 20, concurrency: undefined });
        return (Date.now() - started) / 1000;
      };
      await secondsOfSmallRun();
      const alone = await secondsOfSmallRun();
      const { id } = await tg.client.createRun({ body: { ...REQUEST, trials: 100, concurrency: 64 } });
      await until(async () => (await tg.client.getRun({ id })).scored > 100);
      const behind = await secondsOfSmallRun();
      report('20 trials alone, s', alone);
      report('The same behind 52,000 ÷ alone', behind / alone, { most: 3 });
    }),

  neighbours: () =>
    inCluster(2000, ITEMS, async (tg, provider) => {
      const { run, build } = await measureNeighbours(tg, provider);
      report("Another project's 20 trials alone, s", run.alone);
      report('The same beside a 45 s model at concurrency 600 ÷ alone', run.besideSlow / run.alone, { most: 3 });
      report("The same beside a cancelled run's calls ÷ alone", run.besideCancelled / run.alone, { most: 3 });
      report("Another project's build of 200 moments alone, s", build.alone);
      report('The same beside four slow builds ÷ alone', build.besideSlow / build.alone, { most: 3 });
    }),
};

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) {
  if (!Object.hasOwn(parts, name)) throw new Error(`The parts are ${Object.keys(parts).join(', ')}.`);
  await parts[name]!();
}
