// Usage: node tools/build.mjs [--out DIR] [--only command|console]
// DIR must lie under the checkout, to find its packages.
import { transformFile } from '@swc/core';
import { build } from 'esbuild';
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chmod, cp, mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { parseArgs, promisify } from 'node:util';

const root = resolve(import.meta.dirname, '..');
const { values } = parseArgs({ options: { out: { type: 'string' }, only: { type: 'string' } } });
const out = resolve(values.out ?? join(root, 'dist'));
const modules = join(root, 'node_modules');
const node = (...args) => promisify(execFile)(process.execPath, args, { cwd: root });

/** Nest reads constructor types from decorator metadata, which esbuild cannot write. */
const decorators = {
  name: 'decorators',
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.ts$/ }, async ({ path }) =>
      /^\s*@[A-Z]/m.test(await readFile(path, 'utf8'))
        ? { contents: (await transformFile(path, { cwd: root })).code }
        : undefined,
    ),
};

async function bundle() {
  await build({
    absWorkingDir: root,
    entryPoints: { main: 'apps/cli/src/main.ts', client: 'libs/client/src/index.ts' },
    outdir: out,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    packages: 'external',
    tsconfig: 'tsconfig.base.json',
    loader: { '.md': 'text', '.txt': 'text', '.jsonl': 'text', '.yaml': 'text' },
    plugins: [decorators],
    logLevel: 'warning',
  });
  await chmod(join(out, 'main.js'), 0o755);
}

async function apiDocs() {
  await cp(join(root, 'apps/gateway/docs'), join(out, 'docs'), { recursive: true });
  for (const file of ['swagger-ui-bundle.js', 'swagger-ui-bundle.js.LICENSE.txt', 'swagger-ui.css']) {
    await cp(join(modules, 'swagger-ui-dist', file), join(out, 'docs', file));
  }
}

/** A first start loads this in place of running `initdb`. It depends on PGlite's version alone, so it is made once. */
async function emptyDatabase() {
  const { version } = JSON.parse(await readFile(join(modules, '@electric-sql/pglite/package.json'), 'utf8'));
  const cached = join(modules, `.cache/empty-database-${version}.tar.gz`);
  if (!existsSync(cached)) {
    const { PGlite } = await import('@electric-sql/pglite');
    const database = await PGlite.create();
    await database.exec('CHECKPOINT');
    await mkdir(join(modules, '.cache'), { recursive: true });
    await writeFile(`${cached}.${process.pid}`, (await database.dumpDataDir('gzip')).stream());
    await rename(`${cached}.${process.pid}`, cached);
    await database.close();
  }
  await cp(cached, join(out, 'empty-database.tar.gz'));
}

/** The bundle imports its packages, which carry their own licences. These are copied into the build. */
async function notices() {
  const read = (...path) => readFile(join(...path), 'utf8');
  const swagger = ['LICENSE', 'NOTICE', 'swagger-ui-bundle.js.LICENSE.txt'];
  const sections = [
    '# Third-party notices\n\nThe console, the report and the API page contain the following.',
    '## Inter',
    await read(root, 'apps/console/src/shell/inter/LICENSE'),
    '## Swagger UI',
    ...(await Promise.all(swagger.map((file) => read(modules, 'swagger-ui-dist', file)))),
    (await read(out, 'console/.vite/license.md')).replace(/^[^]*?(?=^## )/m, ''),
  ];
  await writeFile(join(out, 'THIRD-PARTY-NOTICES.md'), sections.join('\n\n'));
  await rm(join(out, 'console/.vite'), { recursive: true });
}

async function pages() {
  await node('apps/console/build.mjs', out);
  await notices();
}

async function command() {
  for (const name of await readdir(out)) {
    if (name.endsWith('.js') || name === 'docs') await rm(join(out, name), { recursive: true });
  }
  await Promise.all([bundle(), apiDocs(), emptyDatabase()]);
}

const parts = { command, console: pages };
if (values.only && !parts[values.only]) throw new Error(`--only takes command or console, not "${values.only}".`);
await mkdir(out, { recursive: true });
await Promise.all((values.only ? [parts[values.only]] : Object.values(parts)).map((part) => part()));
