import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import { defineConfig } from 'eslint/config';
import reactHooks from 'eslint-plugin-react-hooks';
import ts from 'typescript-eslint';

const frameworks = ['@nestjs/*', 'typeorm', 'pg', '@electric-sql/*', '@nats-io/*', 'openai*', '@anthropic-ai/*'];
/** A suite is a spec that more than one file runs. */
const tests = ['**/*.spec.ts', '**/*.suite.ts'];
const mayImport = {
  domain: [],
  pure: ['domain', 'pure'],
  client: ['domain'],
  edge: ['domain', 'pure', 'edge'],
  service: ['domain', 'pure', 'edge'],
  cli: ['domain', 'pure', 'edge', 'client', 'service'],
  console: ['domain', 'pure', 'client'],
  testing: ['domain', 'pure', 'edge', 'client', 'testing'],
};

/** The arrows between projects. Tests may also import what `extra` names. */
const boundaries = (extra) => [
  'error',
  {
    allow: extra,
    depConstraints: Object.entries(mayImport).map(([type, types]) => ({
      sourceTag: `type:${type}`,
      onlyDependOnLibsWithTags: types.map((other) => `type:${other}`),
      bannedExternalImports: ['domain', 'pure', 'client', 'console'].includes(type) ? frameworks : [],
    })),
    // The CLI loads these on demand, so that `--help` is quick.
    checkDynamicDependenciesExceptions: ['@tutorgauge/**'],
    ignoredCircularDependencies: [['*', 'testing']],
  },
];

export default defineConfig(
  { ignores: ['**/dist/', '.nx/'] },
  js.configs.recommended,
  {
    files: ['**/*.{js,mjs,cjs}'],
    rules: { 'no-undef': 'off', 'no-unused-vars': ['error', { ignoreRestSiblings: true }] },
  },
  {
    files: ['{apps,libs}/**/*.{ts,tsx}'],
    plugins: { '@nx': nx },
    rules: { '@nx/enforce-module-boundaries': boundaries([]) },
  },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: tests,
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { project: ['tsconfig.json'], tsconfigRootDir: import.meta.dirname } },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
  {
    files: ['apps/console/**/*.{ts,tsx}'],
    ignores: tests,
    extends: [reactHooks.configs.flat.recommended],
    languageOptions: { parserOptions: { project: ['apps/console/tsconfig.json'] } },
  },
  {
    files: ['apps/e2e/**/*.ts'],
    ignores: tests,
    languageOptions: { parserOptions: { project: ['apps/e2e/tsconfig.json'] } },
  },
  {
    files: tests,
    extends: [ts.configs.recommended],
    rules: {
      '@nx/enforce-module-boundaries': boundaries(['@tutorgauge/testing', '@tutorgauge/testing/*']),
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
);
