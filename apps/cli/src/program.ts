import { Command } from 'commander';
// eslint-disable-next-line @nx/enforce-module-boundaries -- the product has one version, and this is where it stands
import manifest from '../../../package.json' with { type: 'json' };
import { addDatasets } from './commands/datasets';
import { addDecisions } from './commands/decisions';
import { addDeid } from './commands/deid';
import { addGate } from './commands/gate';
import { addKeys } from './commands/keys';
import { addMeasurements } from './commands/measurements';
import { addModels } from './commands/models';
import { addOperator } from './commands/operator';
import { addProjects } from './commands/projects';
import { addRun } from './commands/run';
import { addRuns } from './commands/runs';
import { addTrend } from './commands/trend';
import { addScore } from './commands/score';
import { addSecret } from './commands/secret';
import { addStudents } from './commands/students';

const AFTERWORD = `
Try it with no key:
  tutorgauge run --dataset sample --tutors builtin/always-tell builtin/always-push

Exit codes: 0 done, 1 failed or incomplete, 2 bad input or usage, 3 a gate did not hold.`;

export function createProgram(): Command {
  const program = new Command('tutorgauge')
    .description('Measures whether an AI tutor teaches well.')
    .version(manifest.version)
    .option('--data-dir <dir>', 'where embedded mode keeps its data', '.tutorgauge')
    .option('--config <file>', 'further models and modes (default: ./tutorgauge.yaml, if there is one)')
    .option('--server <url>', 'a Tutorgauge server to use, with the key in TUTORGAUGE_API_KEY')
    .option('--json', 'print one JSON value; progress goes to standard error')
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('Add --help for the usage. A flag that takes several values goes after the arguments.')
    .addHelpText('after', AFTERWORD)
    .exitOverride();
  for (const add of [
    addRun,
    addScore,
    addRuns,
    addDatasets,
    addDeid,
    addStudents,
    addDecisions,
    addGate,
    addTrend,
    addMeasurements,
    addModels,
    addOperator,
    addSecret,
    addKeys,
    addProjects,
  ])
    add(program);
  return program;
}
