import { setTimeout as sleep } from 'node:timers/promises';
import { CAST, momentsFile, until, type Tutorgauge } from '@tutorgauge/testing';
import type { Provider } from './instruments';
import { SIZES } from './workload';

/** The default of `TUTORGAUGE_SLOTS`. */
const SLOTS = 512;
const LESSON = {
  transcripts: {
    'lesson.csv': 'transcript_id,speaker,text\na,tutor,What is 3 + 4?\na,student,8\na,tutor,Count on.\na,student,7',
  },
  annotations: { 'votes.csv': 'transcript_id,annotator_id,turn_start,turn_end,cut_turn,label\na,b,1,4,2,scaffolding' },
};

export interface NeighbourSeconds {
  run: { alone: number; besideSlow: number; besideCancelled: number };
  build: { alone: number; besideSlow: number };
}

async function time(work: () => Promise<{ status: string }>): Promise<number> {
  const started = performance.now();
  const { status } = await work();
  if (status !== 'complete') throw new Error(`Measured work ended ${status}.`);
  return (performance.now() - started) / 1000;
}

/** Times one project's small run and build, alone and while another project's slow work holds every slot. */
export async function measureNeighbours(tg: Tutorgauge, provider: Provider): Promise<NeighbourSeconds> {
  const { client } = await tg.makeKey('neighbour', 'member');
  const files = { moments: { 'moments.jsonl': momentsFile(200, SIZES) } };
  let builds = 0;
  const timeBuild = (): Promise<number> => time(() => tg.build(`small-${++builds}`, files, {}, client));
  const timeRun = (): Promise<number> =>
    time(() => tg.run({ dataset: 'small-1', tutors: ['adaptive'], ...CAST, sample: 20, fresh: true }, client));
  const countInFlight = async (): Promise<number> => (await provider.tell('peek')).inFlight;

  // The first of each warms the processes.
  await timeBuild();
  await timeRun();
  const [buildAlone, runAlone] = [await timeBuild(), await timeRun()];

  const slowRun = { dataset: 'moments', tutors: ['slow'], ...CAST, trials: 2, concurrency: 600 };
  const { id } = await tg.client.createRun({ body: slowRun });
  await until(async () => (await countInFlight()) >= SLOTS, 'the slow run to take every slot');
  const besideSlow = await timeRun();
  await tg.client.cancelRun({ id });
  if ((await countInFlight()) < SLOTS) throw new Error('The slow calls ended before the second measurement.');
  const besideCancelled = await timeRun();

  const slowBuilds = [];
  for (const name of ['a', 'b', 'c', 'd']) {
    const body = { name, upload_id: await tg.upload(LESSON), models: { persona: 'slow' } };
    slowBuilds.push(await tg.client.createDataset({ body }));
  }
  await sleep(2000);
  const besideBuilds = await timeBuild();
  for (const job of slowBuilds) {
    const { status, failure } = await tg.client.getJob({ id: job.id });
    if (status !== 'running') throw new Error(`A slow build ended during the measurement. ${failure?.message ?? ''}`);
  }
  return {
    run: { alone: runAlone, besideSlow, besideCancelled },
    build: { alone: buildAlone, besideSlow: besideBuilds },
  };
}
