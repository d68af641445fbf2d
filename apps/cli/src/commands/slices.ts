import { allOf, type Client } from '@tutorgauge/client';
import type { Run } from '@tutorgauge/domain';
import type { Globals } from '../options';
import { slicesText } from '../terminal/analysis-text';
import { print } from '../terminal/output';

/** `runs show --by TAG`. */
export async function showSlices(client: Client, options: Globals, run: Run, by: string): Promise<void> {
  const cells = [];
  for (const [cell, scores] of run.cells.entries()) {
    const slices = await allOf((cursor) => client.listSlices({ id: run.id, query: { by, cell, cursor, limit: 500 } }));
    cells.push({ ...scores, slices });
  }
  const sliced = { ...run, cells };
  print(options, sliced, () => slicesText(sliced, by));
}
