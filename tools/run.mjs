// Usage: node tools/run.mjs tools/SCRIPT.ts [ARG…]. Runs a TypeScript tool, with the scripts beside it built too.
import { buildSync } from 'esbuild';
import { basename, dirname, join } from 'node:path';
import { must, root } from './install.mjs';

const [script, ...args] = process.argv.slice(2);
const outdir = join(root, 'node_modules/.cache', dirname(script));
buildSync({
  absWorkingDir: root,
  entryPoints: [dirname(script) === 'tools' ? script : `${dirname(script)}/*.ts`],
  outdir,
  outExtension: { '.js': '.mjs' },
  bundle: true,
  format: 'esm',
  platform: 'node',
  packages: 'external',
  tsconfig: 'tsconfig.base.json',
  loader: { '.md': 'text', '.txt': 'text', '.jsonl': 'text', '.yaml': 'text' },
});
must(process.execPath, [join(outdir, `${basename(script, '.ts')}.mjs`), ...args]);
