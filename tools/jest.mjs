// Usage: node tools/jest.mjs [JEST ARG…]. Runs the tests that this machine has the programs for, and names the rest.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { root } from './install.mjs';
import { leftOut } from './jest-left-out.mjs';

const node = [
  '--experimental-vm-modules',
  '--no-warnings',
  '--max-semi-space-size=64',
  '--initial-old-space-size=800',
  '--single-threaded-gc',
];
const jest = [...node, 'node_modules/jest/bin/jest.js', ...process.argv.slice(2)];
const report = join(tmpdir(), `tutorgauge-tests-${crypto.randomUUID()}.json`);
const ignored = ['/node_modules/', ...leftOut.map(({ kind }) => `\\.${kind}\\.(\\w+\\.)?spec\\.ts$`)].map(
  (pattern) => `--testPathIgnorePatterns=${pattern}`,
);
const { status } = spawnSync(process.execPath, [...jest, ...ignored, '--json', `--outputFile=${report}`], {
  cwd: root,
  stdio: 'inherit',
});
if (!existsSync(report)) process.exit(1);
const { numPassedTests, numFailedTests, numPendingTests, numTodoTests } = JSON.parse(readFileSync(report, 'utf8'));
rmSync(report);

const skipped = numPendingTests + numTodoTests;
let isWhole = skipped === 0;
for (const { kind, missing } of leftOut) {
  const { stdout } = spawnSync(process.execPath, [...jest, '--listTests'], { cwd: root, encoding: 'utf8' });
  const specs = stdout.split('\n').filter((path) => basename(path).includes(`.${kind}.`));
  if (specs.length === 0) continue;
  isWhole = false;
  console.log(`Left out the ${kind} tests, since ${missing.join(' and ')} could not be found:`);
  console.log(`${specs.join('\n').replaceAll(root, '  .')}\n`);
}
if (process.env.REQUIRE_ALL_TESTS && !isWhole) console.error('Every test must run here, and some did not.');
console.log(`${numPassedTests} passed, ${numFailedTests} failed${skipped > 0 ? `, ${skipped} skipped` : ''}`);
process.exit(status === 0 && (isWhole || !process.env.REQUIRE_ALL_TESTS) ? 0 : 1);
