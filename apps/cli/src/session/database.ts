import { ApiError } from '@tutorgauge/client';
import { checked, InputError, Problem } from '@tutorgauge/domain';
import type { KeyCommand } from '@tutorgauge/gateway';
import type { Database } from '@tutorgauge/store';
import type { Globals } from '../options';
import { DataFolder, type LockHolder } from './data-folder';

/**
 * Runs `work` directly on the database, with no gateway. If another process has the embedded database open, it runs
 * `held` instead.
 */
export async function withDatabase<T>(
  { server, dataDir }: Globals,
  work: (database: Database, folder: DataFolder | null) => Promise<T>,
  held: (holder: LockHolder) => Promise<T>,
): Promise<T> {
  if (server)
    throw new InputError("This command works on the database itself. Run it on the server's side, without --server.");
  const { readDeployment } = await import('@tutorgauge/config');
  const deployment = readDeployment(dataDir);
  const folder = deployment.cluster ? null : await DataFolder.takeOrFind(deployment.dataDir);
  if (folder && !(folder instanceof DataFolder)) return held(folder);
  const database = await (await import('@tutorgauge/store')).Database.open(deployment.database);
  try {
    return await work(database, folder);
  } finally {
    await database.close();
    folder?.release();
  }
}

export async function runKeyCommand<Result>(globals: Globals, command: KeyCommand): Promise<Result> {
  const direct = async (database: Database): Promise<unknown> => {
    const { KeyCommand, manageKeys } = await import('@tutorgauge/gateway');
    await database.prepare();
    return manageKeys(database, checked(KeyCommand, command, 'keys'));
  };
  return (await withDatabase(globals, direct, async ({ url, token }) => {
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
    const response = await fetch(`${url}/local/keys`, { method: 'POST', headers, body: JSON.stringify(command) });
    if (!response.ok) throw new ApiError(Problem.parse(await response.json()));
    return response.json();
  })) as Result;
}
