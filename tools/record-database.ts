// Records this version's data folder in apps/cli/released, with a finished and an unfinished run of each benchmark.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { brotliCompressSync, constants } from 'node:zlib';
import type { Run } from '@tutorgauge/domain';
import { actors, ACTORS_CONFIG, momentsFile, startProvider, Workplace } from '@tutorgauge/testing';

const provider = await startProvider({ reply: actors });
const place = await Workplace.create(provider.env);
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

const version = (await place.run('--version')).stdout.trim();
const archive = execFileSync('tar', ['-c', '--owner=0', '--group=0', '.tutorgauge', 'tutorgauge.yaml', 'runs.json'], {
  cwd: place.dir,
  maxBuffer: 2 ** 30,
});
const params = { [constants.BROTLI_PARAM_LGWIN]: 24, [constants.BROTLI_PARAM_QUALITY]: 10 };
writeFileSync(`apps/cli/released/data-${version}.tar.br`, brotliCompressSync(archive, { params }), { flag: 'wx' });
console.table(runs.map(({ run: { benchmark, status, scored, calls } }) => ({ benchmark, status, scored, calls })));
await Promise.all([place.remove(), provider.close()]);
