/**
 * The specs that `SKIP_SLOW_TESTS` leaves out, so that CI stays under 20 minutes on two cores. Each is among the slowest,
 * or repeats in a browser or embedded what another spec checks over the API. `npm test` and `.ci/run --all` run them.
 */
export const slowSpecs = [
  'contract',
  'embedded',
  'deployment.cluster',
  'gate.cluster',
  ...['admin', 'analysis', 'console', 'conversations', 'gate', 'labelling', 'report', 'rubrics', 'variants'].map(
    (view) => `console/${view}.browser`,
  ),
].map((name) => `apps/e2e/src/${name}.spec.ts`);
