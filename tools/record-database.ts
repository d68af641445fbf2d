// Records in apps/cli/released what this version stores: a data folder, and a cluster's database. One that is there
// already is left as it is. TEST_DIST names another build than this checkout's.
import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { brotliCompressSync, constants } from 'node:zlib';
import { actors, MAIN, startProvider } from '@tutorgauge/testing';
import { recordFolder } from './recording/folder';
import { recordPostgres } from './recording/postgres';

const version = execFileSync(process.execPath, [MAIN, '--version']).toString().trim();
const params = { [constants.BROTLI_PARAM_LGWIN]: 24, [constants.BROTLI_PARAM_QUALITY]: 10 };
const recorders = { [`data-${version}.tar.br`]: recordFolder, [`postgres-${version}.json.br`]: recordPostgres };

const provider = await startProvider({ reply: actors });
try {
  for (const [name, record] of Object.entries(recorders)) {
    const path = `apps/cli/released/${name}`;
    if (existsSync(path)) console.log(`${path} is recorded already.`);
    else writeFileSync(path, brotliCompressSync(await record(provider.env), { params }));
  }
} finally {
  await provider.close();
}
