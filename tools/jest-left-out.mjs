import { findProgram } from '../libs/testing/src/servers/programs.mjs';

const needs = { cluster: ['initdb', 'nats-server'], browser: ['chromium'] };

/** The kinds of spec that this machine cannot run. Nx hashes this, so that installing a program runs them. */
export const leftOut = Object.entries(needs)
  .map(([kind, programs]) => ({ kind, missing: programs.filter((program) => !findProgram(program)) }))
  .filter(({ missing }) => missing.length > 0);
