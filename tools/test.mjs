// `npm test`: installs what it needs, builds, and runs every test that this machine has the programs for.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram } from '../libs/testing/src/servers/programs.mjs';
import { installAndBuild, root } from './install.mjs';

installAndBuild();
const needs = { cluster: ['initdb', 'nats-server'], browser: ['chromium'] };
const leftOut = Object.entries(needs)
  .map(([kind, programs]) => ({ kind, missing: programs.filter((program) => !findProgram(program)) }))
  .filter(({ missing }) => missing.length > 0);

const jest = ['--experimental-vm-modules', '--no-warnings', 'node_modules/jest/bin/jest.js'];
const report = join(root, 'node_modules/.cache/test-results.json');
rmSync(report, { force: true });
const ignored = ['/node_modules/', ...leftOut.map(({ kind }) => `\\.${kind}\\.spec\\.ts$`)].map(
  (pattern) => `--testPathIgnorePatterns=${pattern}`,
);
const { status } = spawnSync(
  process.execPath,
  [...jest, ...process.argv.slice(2), ...ignored, '--json', `--outputFile=${report}`],
  { cwd: root, stdio: 'inherit' },
);
if (!existsSync(report)) process.exit(1);

for (const { kind, missing } of leftOut) {
  const { stdout } = spawnSync(process.execPath, [...jest, '--listTests', `\\.${kind}\\.spec\\.ts$`], {
    cwd: root,
    encoding: 'utf8',
  });
  console.log(
    `Left out the ${kind} tests, since ${missing.join(' and ')} could not be found:\n${stdout.replaceAll(root, '  .')}`,
  );
}
const { numPassedTests, numFailedTests, numPendingTests, numTodoTests } = JSON.parse(readFileSync(report, 'utf8'));
const skipped = numPendingTests + numTodoTests;
console.log(`${numPassedTests} passed, ${numFailedTests} failed${skipped > 0 ? `, ${skipped} skipped` : ''}`);
const isWhole = skipped === 0 && leftOut.length === 0;
if (process.env.REQUIRE_ALL_TESTS && !isWhole) console.error('Every test must run here, and some did not.');
process.exit(status === 0 && (isWhole || !process.env.REQUIRE_ALL_TESTS) ? 0 : 1);
