import { readFileSync } from 'node:fs';
import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import { defineConfig } from 'eslint/config';
import reactHooks from 'eslint-plugin-react-hooks';
import ts from 'typescript-eslint';

const { paths } = JSON.parse(readFileSync(new URL('tsconfig.base.json', import.meta.url), 'utf8')).compilerOptions;
/** Nx forbids importing an application, but the command bundles the services. */
const services = Object.keys(paths).filter((alias) => paths[alias][0].startsWith('./apps/'));
const testing = ['@tutorgauge/testing', '@tutorgauge/testing/*'];
/** Nx names a project's own, which loads faster. One run over everything shares the root's. */
const tsconfig = process.env.LINT_TSCONFIG ?? 'tsconfig.json';
const frameworks = ['@nestjs/*', 'typeorm', 'pg', '@electric-sql/*', '@nats-io/*', 'openai*', '@anthropic-ai/*'];
/** A suite is a spec that more than one file runs. */
const tests = ['**/*.spec.ts', '**/*.suite.ts'];
const mayImport = {
  domain: [],
  pure: ['domain', 'pure'],
  client: ['domain'],
  edge: ['domain', 'pure', 'edge'],
  service: ['domain', 'pure', 'edge'],
  cli: ['domain', 'pure', 'edge', 'client'],
  console: ['domain', 'pure', 'client'],
  testing: ['domain', 'pure', 'edge', 'client', 'testing'],
};

/** The arrows between projects. The files may also import what `extra` names. */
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
    languageOptions: { parserOptions: { project: [tsconfig], tsconfigRootDir: import.meta.dirname } },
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
      '@nx/enforce-module-boundaries': boundaries(testing),
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
  {
    files: ['apps/cli/**/*.ts'],
    ignores: tests,
    rules: { '@nx/enforce-module-boundaries': boundaries(services) },
  },
);
