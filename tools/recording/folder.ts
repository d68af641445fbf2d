import { execFileSync } from 'node:child_process';
import type { Run } from '@tutorgauge/domain';
import { ACTORS_CONFIG, momentsFile, Workplace } from '@tutorgauge/testing';

/** A tar archive of a data folder, with a finished and an unfinished run of each benchmark. */
export async function recordFolder(env: Record<string, string>): Promise<Buffer> {
  const place = await Workplace.create(env);
  try {
    await place.write('tutorgauge.yaml', ACTORS_CONFIG);
    await place.write('moments.jsonl', momentsFile(8));
    await place.json('datasets create moments --moments moments.jsonl');

    const runs: { command: string; run: Run }[] = [];
    for (const [options, budget] of [
      ['--dataset moments --student student --no-taxonomy', 0.04],
      ['--dataset sample-longterm --sample 8 --history 20', 0.015],
    ] as const) {
      const command = (tutor: string): string => `run ${options} --judge judge --tutors ${tutor}`;
      runs.push({ command: command('pusher'), run: await place.json(command('pusher')) });
      runs.push({
        command: command('adaptive'),
        run: await place.json(`${command('adaptive')} --concurrency 2 --budget ${budget}`, 1),
      });
    }
    await place.write('runs.json', runs);
    console.table(runs.map(({ run: { benchmark, status, scored, calls } }) => ({ benchmark, status, scored, calls })));

    return execFileSync('tar', ['-c', '--owner=0', '--group=0', '.tutorgauge', 'tutorgauge.yaml', 'runs.json'], {
      cwd: place.dir,
      maxBuffer: 2 ** 30,
    });
  } finally {
    await place.remove();
  }
}
