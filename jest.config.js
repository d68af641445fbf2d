import { readFileSync } from 'node:fs';

const { paths } = JSON.parse(readFileSync(new URL('tsconfig.base.json', import.meta.url), 'utf8')).compilerOptions;

export default {
  roots: ['<rootDir>/apps', '<rootDir>/libs'],
  testMatch: ['**/*.spec.ts'],
  extensionsToTreatAsEsm: ['.ts'],
  transform: {
    '\\.ts$': '@swc/jest',
    '\\.(md|txt|jsonl|yaml)$': '<rootDir>/tools/jest-text-transform.cjs',
  },
  moduleNameMapper: Object.fromEntries(
    Object.entries(paths).map(([alias, [path]]) => [`^${alias}$`, `<rootDir>/${path}`]),
  ),
  setupFiles: ['<rootDir>/tools/jest-clear-providers.cjs'],
  // The end-to-end tests mostly wait, and each starts processes of its own.
  maxWorkers: 3,
  testSequencer: '<rootDir>/tools/jest-sequencer.cjs',
  testTimeout: 180_000,
  workerIdleMemoryLimit: '1500MB',
};
