export default {
  roots: ['<rootDir>/apps', '<rootDir>/libs'],
  testMatch: ['**/*.spec.ts'],
  extensionsToTreatAsEsm: ['.ts'],
  transform: {
    '\\.ts$': '@swc/jest',
    '\\.(md|txt|jsonl)$': '<rootDir>/tools/jest-text-transform.cjs',
  },
  moduleNameMapper: {
    '^@tutorgauge/(gateway|ingestion|replay|student|judge|metrics)$': '<rootDir>/apps/$1/src/index.ts',
    '^@tutorgauge/([a-z]+)$': '<rootDir>/libs/$1/src/index.ts',
    '^@tutorgauge/([a-z]+)/([a-z]+)$': '<rootDir>/libs/$1/src/$2/index.ts',
  },
  setupFiles: ['<rootDir>/tools/jest-clear-providers.cjs'],
  // The end-to-end tests mostly wait, and each starts processes of its own.
  maxWorkers: 2,
  testTimeout: 180_000,
  workerIdleMemoryLimit: '1500MB',
};
