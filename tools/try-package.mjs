// Usage: node tools/try-package.mjs [--global] [SPEC]. Installs the package outside the checkout and uses it.
// SPEC is a path or a git URL; by default, the tarball of `npm pack`.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { root } from './install.mjs';

const { values, positionals } = parseArgs({ options: { global: { type: 'boolean' } }, allowPositionals: true });
const dir = mkdtempSync(join(tmpdir(), 'tutorgauge-package-'));
const bin = join(dir, values.global ? 'bin' : 'node_modules/.bin', 'tutorgauge');
const installed = join(dir, values.global ? 'lib' : '', 'node_modules/tutorgauge');
// The command gets no provider's key and no server's address from this shell.
const options = { cwd: dir, env: { PATH: process.env.PATH, HOME: dir }, stdio: ['ignore', 'pipe', 'inherit'] };
const run = (program, args, more) => execFileSync(program, args, { ...options, encoding: 'utf8', ...more });
const npm = (args, cwd = dir) => run('npm', [...args, '--loglevel=error'], { cwd, env: process.env });

const IMPORTER = `
import { createClient, type Client } from 'tutorgauge/client';
import * as main from 'tutorgauge';

const client: Client = main.createClient({ url: 'SERVER' });
const { items } = await client.listRuns();
const status: 'running' | 'paused' | 'cancelled' | 'incomplete' | 'complete' = items[0].status;
// @ts-expect-error: types that had decayed to any would let this pass.
items[0].no_such_field;
console.log(items.length, status, main.createClient === createClient);
`;

function pack() {
  const [{ filename, files }] = Object.values(JSON.parse(npm(['pack', '--json', '--pack-destination', dir], root)));
  const needed = /^(package\.json|README\.md|LICENSE|NOTICE|dist\/(?!\.).*(?<!\.map|\.spec\..*))$/;
  assert.deepEqual(
    files.filter(({ path }) => !needed.test(path)),
    [],
  );
  return join(dir, filename);
}

function install(spec) {
  writeFileSync(join(dir, 'package.json'), '{ "type": "module" }');
  const where = values.global ? ['--global', '--prefix', dir] : [];
  // Otherwise npm links a global install to its temporary clone, which it then deletes.
  if (values.global && spec.startsWith('git')) where.push('--install-links');
  // npm 12 refuses a git URL without this, and does not build a folder that it links.
  if (spec.startsWith('git')) where.push('--allow-git=root');
  else if (!spec.endsWith('.tgz')) npm(['run', 'prepare'], spec);
  npm(['install', ...where, '--prefer-offline', '--no-audit', '--no-fund', spec]);
  const notices = readFileSync(join(installed, 'dist/THIRD-PARTY-NOTICES.md'), 'utf8');
  for (const name of ['Inter', 'Swagger UI', 'react', 'katex']) assert.match(notices, new RegExp(`^## ${name}`, 'm'));
}

function runSample(dataset) {
  const args = ['run', '--dataset', dataset, '--tutors', 'builtin/always-scaffold', '--out', dataset, '--json'];
  const { id, status, cells } = JSON.parse(run(bin, args, { stdio: 'pipe' }));
  assert.equal(status, 'complete');
  assert.ok(cells[0].scored > 0 && cells[0].scored === cells[0].planned);
  assert.ok(readFileSync(join(dir, dataset, 'report.html'), 'utf8').includes(id), 'the report shows the run');
}

async function visit(url, path) {
  const page = await (await fetch(url + path)).text();
  const files = [...page.matchAll(/(?:src|href)="(\/[^"]+)"/g)].map(([, file]) => file);
  assert.ok(files.length > 0, `${path} loads its script`);
  for (const file of files) {
    const { ok, headers } = await fetch(url + file);
    assert.ok(ok && !headers.get('content-type').includes('html'), `${file} is served`);
  }
}

function importClient(url) {
  writeFileSync(join(dir, 'importer.ts'), IMPORTER.replace('SERVER', url));
  const tsc = join(root, 'node_modules/typescript/bin/tsc');
  const strict = ['--strict', '--module', 'nodenext', '--target', 'es2022', 'importer.ts'];
  run(process.execPath, [tsc, ...strict], { stdio: 'inherit' });
  assert.equal(run(process.execPath, ['importer.js']), '2 complete true\n');
}

async function serve() {
  const env = { ...options.env, TUTORGAUGE_LOG: 'error' };
  const server = spawn(bin, ['serve', '--port', '0', '--json'], { ...options, env });
  const ended = once(server, 'close');
  try {
    const [printed] = await Promise.race([once(server.stdout, 'data'), ended.then(() => assert.fail('serve ended'))]);
    const { url } = JSON.parse(printed);
    await visit(url, '/');
    await visit(url, '/docs');
    if (!values.global) importClient(url);
  } finally {
    server.kill();
    await ended;
  }
}

try {
  install(positionals[0] ?? pack());
  runSample('sample');
  runSample('sample-longterm');
  await serve();
  console.log('The installed package runs both samples, writes their reports and serves the console.');
} finally {
  rmSync(dir, { recursive: true, force: true });
}
