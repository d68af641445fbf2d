import { InputError } from '@tutorgauge/domain';
import type { DataKeyRepository } from '@tutorgauge/store';
import type { Command } from 'commander';
import { action, type Globals } from '../options';
import { readSecret, type DataFolder } from '../session/data-folder';
import { withDatabase } from '../session/database';
import { print } from '../terminal/output';

const HASHES_CHANGE =
  "Datasets, runs and API keys stay. Later uploads get other hashes and invented names, so what is stored now can no longer be found or erased by a student's id, and erased ids are no longer kept out.";

export function addSecret(program: Command): void {
  const secret = program.command('secret').description('change or reset TUTORGAUGE_SECRET, where the database is');
  secret
    .command('rotate')
    .description('change from TUTORGAUGE_SECRET to TUTORGAUGE_NEW_SECRET, and lose nothing')
    .action(action(rotate));
  secret
    .command('reset')
    .description('take the present secret in place of a lost one; says first what goes with the lost one')
    .option('--yes', 'delete that, and reset')
    .action(action(reset));
}

function withDataKey<T>(
  options: Globals,
  work: (keys: DataKeyRepository, secret: string, folder: DataFolder | null) => Promise<T>,
): Promise<T> {
  return withDatabase(
    options,
    async (database, folder) => {
      const { DataKeyRepository } = await import('@tutorgauge/store');
      await database.prepare();
      return work(new DataKeyRepository(database), await readSecret(folder), folder);
    },
    ({ pid }) => Promise.reject(new InputError(`Process ${pid} holds ${options.dataDir}. Stop it first.`)),
  );
}

async function rotate(options: Globals): Promise<void> {
  const rotated = await withDataKey(options, (keys, secret, folder) => {
    if (folder)
      throw new InputError("A data folder keeps its own secret beside its data. Only a cluster's is rotated.");
    const newSecret = process.env['TUTORGAUGE_NEW_SECRET'];
    if (!newSecret) throw new InputError('Set TUTORGAUGE_NEW_SECRET. `openssl rand -hex 32` makes one.');
    return keys.rotate(secret, newSecret);
  });
  print(options, { rotated }, () => [
    rotated ? 'The database now has the new secret.' : 'The database already has the new secret.',
    'Running services go on. Give each the new one as TUTORGAUGE_SECRET before it next starts.',
  ]);
}

async function reset(options: Globals & { yes?: boolean }): Promise<void> {
  const losses = await withDataKey(options, async (keys, secret) => {
    const found = await keys.countLosses(secret);
    if (options.yes) await keys.reset(secret);
    return found;
  });
  print(options, { reset: options.yes ?? false, losses }, () => [
    options.yes ? 'The secret is reset. Deleted:' : 'Nothing was changed. With --yes, a reset deletes:',
    ...(losses.length > 0 ? losses.map(({ what, count }) => `- ${what}: ${count}`) : ['- nothing']),
    HASHES_CHANGE,
  ]);
}
