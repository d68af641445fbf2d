import { spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';

export const root = resolve(import.meta.dirname, '..');

/** Runs a program in the checkout, and ends this process if it fails. */
export function must(program, args, options = {}) {
  const shell = process.platform === 'win32' && program === 'npm';
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: 'inherit', shell, ...options });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

/** Installs the packages if they are missing or older than the lockfile, and has Nx build these projects. */
export function installAndBuild(projects = ['cli']) {
  const installed = join(root, 'node_modules/.package-lock.json');
  const isFresh =
    existsSync(join(root, 'node_modules/esbuild')) &&
    statSync(installed).mtimeMs + 5000 > statSync(join(root, 'package-lock.json')).mtimeMs;
  // Inside `npm install -g`, npm's own settings would send the build's packages elsewhere.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^npm_config_(global|prefix|location|omit|dry_run|json)$/i.test(name),
    ),
  );
  const quiet = { stdio: ['ignore', 2, 2], env };
  if (!isFresh)
    must('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'], quiet);
  must('npm', ['exec', '--no', '--', 'nx', 'run-many', '--targets=build', `--projects=${projects.join()}`], quiet);
}
