import type { Client } from '@tutorgauge/client';
import type { Deletion } from '@tutorgauge/domain';
import { EXIT } from '../exit-codes';
import type { Globals } from '../options';
import { canAsk, confirm } from '../terminal/confirm';
import { count, counted, table, UNKNOWN, when } from '../terminal/format';
import { note, print } from '../terminal/output';

function deletionText(name: string, { versions, run_count, runs, trials, votes }: Deletion): string {
  const items = versions.reduce((sum, version) => sum + version.items, 0);
  const rows = runs.map((run) => [
    run.id,
    run.name ?? UNKNOWN,
    run.tutors.join(', '),
    run.status,
    when(run.created_at),
  ]);
  return [
    `Deleting ${name} takes ${counted(versions.length, 'version')} with ${counted(items, 'item')}, ${counted(run_count, 'run')} with ${counted(trials, 'trial')}, and ${counted(votes, 'vote')} by teachers.`,
    rows.length > 0 && table(['Run', 'Name', 'Tutors', 'Status', 'Started'], rows),
    run_count > runs.length && `… and ${count(run_count - runs.length)} more.`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

export async function deleteDataset(
  client: Client,
  options: Globals & { yes?: boolean; dryRun?: boolean },
  name: string,
): Promise<void> {
  const deletion = await client.previewDatasetDeletion({ name });
  if (options.dryRun) return print(options, deletion, () => [deletionText(name, deletion), 'Nothing was deleted.']);
  note(`${deletionText(name, deletion)}\n`);
  if (!options.yes && canAsk() && !(await confirm('Delete for good?'))) {
    process.exitCode = EXIT.failed;
    return print(options, { name, versions: 0, runs: 0 }, () => ['Nothing was deleted.']);
  }
  const deleted = await client.deleteDataset({ name });
  print(options, deleted, () => [
    `Deleted ${counted(deleted.versions, 'version')} of ${name}, and ${counted(deleted.runs, 'run')} on it.`,
  ]);
}
