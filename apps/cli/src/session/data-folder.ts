import { randomBytes } from 'node:crypto';
import { closeSync, mkdirSync, openSync, rmSync } from 'node:fs';
import { readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError, UnavailableError } from '@tutorgauge/domain';
import { z } from 'zod';
import { bypassProxy } from '../proxy';

/** How to reach the process that holds a data folder. */
const LockHolder = z.object({
  pid: z.int(),
  url: z.string(),
  token: z.string(),
  config: z.string(),
  serving: z.boolean(),
});
export type LockHolder = z.infer<typeof LockHolder>;

const LONGEST_WAIT_MS = 90_000;

/** An embedded deployment's folder, while this process holds its lock. */
export class DataFolder {
  private constructor(
    private readonly path: string,
    private readonly lock: number,
  ) {}

  /** Takes the folder's lock, or finds who has it. The system frees a dead holder's lock at once. */
  static async takeOrFind(path: string): Promise<DataFolder | LockHolder> {
    const { tryLock } = await import('fs-native-extensions');
    mkdirSync(path, { recursive: true, mode: 0o700 });
    const lock = openSync(join(path, 'lock'), 'a+');
    for (const until = Date.now() + LONGEST_WAIT_MS; Date.now() < until; await sleep(100)) {
      if (tryLock(lock)) return new DataFolder(path, lock).withdraw();
      const holder = await answeringHolder(path);
      if (holder) {
        closeSync(lock);
        return holder;
      }
    }
    throw new UnavailableError(
      `Another process holds ${path} and does not answer. Stop it, or use another --data-dir.`,
    );
  }

  /**
   * The folder's secret, made on first use. It is kept so that a dataset's next version gets the same hashes and
   * invented names.
   */
  async secret(): Promise<string> {
    const kept = await readFile(join(this.path, 'secret'), 'utf8').catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ENOENT') throw error;
    });
    if (kept) return kept;
    await this.write('secret', randomBytes(32).toString('hex'));
    // Keep the folder out of Git: it often lies in a checkout, and it holds children's words.
    await this.write('.gitignore', '*\n');
    return this.secret();
  }

  announce(holder: LockHolder): Promise<void> {
    return this.write('holder.json', JSON.stringify(holder));
  }

  withdraw(): this {
    rmSync(join(this.path, 'holder.json'), { force: true });
    return this;
  }

  release(): void {
    closeSync(this.withdraw().lock);
  }

  private async write(name: string, text: string): Promise<void> {
    const path = join(this.path, name);
    await writeFile(`${path}.new`, text, { mode: 0o600 });
    await rename(`${path}.new`, path);
  }
}

async function answeringHolder(path: string): Promise<LockHolder | undefined> {
  try {
    const holder = LockHolder.parse(JSON.parse(await readFile(join(path, 'holder.json'), 'utf8')));
    bypassProxy(holder.url);
    return (await fetch(`${holder.url}/healthz`, { signal: AbortSignal.timeout(5000) })).ok ? holder : undefined;
  } catch {
    // The process that holds the lock is still starting, or is stopping.
    return undefined;
  }
}

/** The data folder's secret, or a cluster's. */
export async function readSecret(folder: DataFolder | null): Promise<string> {
  const secret = (await folder?.secret()) ?? process.env['TUTORGAUGE_SECRET'];
  if (secret) return secret;
  throw new InputError(
    'A cluster needs TUTORGAUGE_SECRET, the same for every service. `openssl rand -hex 32` makes one.',
  );
}
