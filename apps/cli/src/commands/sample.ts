import type { Client } from '@tutorgauge/client';
import { MAX_SAMPLE } from '@tutorgauge/domain';
import type { Command } from 'commander';
import { whole, type Globals } from '../options';
import { withClient } from '../session/session';
import { counted } from '../terminal/format';
import { print } from '../terminal/output';

export function addSample(runs: Command): void {
  runs
    .command('sample <id>')
    .description("draw trials at random for teachers to label, so that their labels correct the judge's figures")
    .option('--size <n>', "how many each cell's sample is to hold; a sample only grows", whole(1, MAX_SAMPLE), 100)
    .option('--cell <n>', 'only this cell, counting from 1', whole(1))
    .action(withClient(draw));
}

async function draw(client: Client, options: Globals & { size: number; cell?: number }, id: string): Promise<void> {
  const { size, cell } = options;
  const sample = await client.drawSample({ id, body: { size, cells: cell ? [cell - 1] : undefined } });
  print(options, sample, () => [
    `The sample of run ${id} holds ${counted(sample.tasks, 'trial')}. Teachers label them in the console, at /labelling/samples/${id}.`,
    `\`tutorgauge runs show ${id}\` then gives the corrected figures.`,
  ]);
}
