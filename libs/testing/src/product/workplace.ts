import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { start, type Ended, type Started } from '../servers/process';

type Env = Record<string, string | undefined>;

/** The built command. `npm test` builds it first. */
export const MAIN = resolve(process.env['TEST_DIST'] ?? 'dist', 'main.js');

/** Tests start hundreds of short processes, in which optimising and parallel collection cost more than they save. */
const NODE_FLAGS = process.env['JEST_WORKER_ID']
  ? [
      '--no-opt',
      '--single-threaded-gc',
      '--min-semi-space-size=32',
      '--max-semi-space-size=64',
      '--initial-old-space-size=400',
    ]
  : [];

/** An empty folder in which to use the command as a user would, with no variable of this machine but the path. */
export class Workplace {
  private readonly started: Started[] = [];

  private constructor(
    readonly dir: string,
    readonly env: Env,
  ) {}

  static async create(env: Env = {}): Promise<Workplace> {
    const dir = await mkdtemp(join(tmpdir(), 'tutorgauge-test-'));
    return new Workplace(dir, { PATH: process.env['PATH'], HOME: dir, ...env });
  }

  /** Returns the file's path. Anything but text is written as JSON, which YAML reads too. */
  async write(name: string, content: unknown): Promise<string> {
    const path = join(this.dir, name);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, typeof content === 'string' ? content : JSON.stringify(content));
    return path;
  }

  /** Arguments in one string are split at spaces. */
  spawn(args: string | string[], env: Env = {}): Started {
    const words = typeof args === 'string' ? args.trim().split(/\s+/) : args;
    const command = start(process.execPath, [...NODE_FLAGS, MAIN, ...words], {
      cwd: this.dir,
      env: { ...this.env, ...env },
    });
    this.started.push(command);
    return command;
  }

  run(args: string | string[], env?: Env): Promise<Ended> {
    return this.spawn(args, env).ended;
  }

  /** What a command prints with `--json`. It fails unless the command exits with `code`. */
  async json<T = never>(args: string | string[], code = 0, env?: Env): Promise<T> {
    const ended = await this.run(typeof args === 'string' ? `${args} --json` : [...args, '--json'], env);
    if (ended.code !== code) throw new Error(`"${String(args)}" exited ${ended.code}, not ${code}:\n${ended.stderr}`);
    return JSON.parse(ended.stdout) as T;
  }

  /** All that its commands have printed. */
  output(): string {
    return this.started.map(({ output }) => output.stdout + output.stderr).join('\n');
  }

  async remove(): Promise<void> {
    await Promise.all(this.started.map((command) => command.stop('SIGKILL')));
    await rm(this.dir, { recursive: true, force: true });
  }
}
