import type { Client } from '@tutorgauge/client';
import type { RunRequest } from '@tutorgauge/domain';
import { Option, type Command } from 'commander';
import { storedName } from '../files/dataset-source';
import { readBehaviour, readMode } from '../files/inputs';
import { readRubrics, RUBRIC_HELP } from '../files/rubrics';
import { action, assignments, VAR_OPTION, list, whole } from '../options';
import { note } from '../terminal/output';
import { toRunOptions, printEstimate, startAndFollow, withFollowOptions, type FollowOptions } from './follow';
import { toNaming, withNamingOptions, type NamingOptions } from './naming';

interface RunFlags
  extends
    FollowOptions,
    NamingOptions,
    Pick<
      RunRequest,
      | 'dataset'
      | 'tutors'
      | 'student'
      | 'judge'
      | 'scorer'
      | 'sample'
      | 'trials'
      | 'history'
      | 'features'
      | 'preset'
      | 'fresh'
    > {
  modes?: string[];
  var?: Record<string, string>;
  maxTurns?: number;
  behaviour?: string;
  relatedOnly?: boolean;
  plainTurns?: boolean;
  taxonomy: boolean;
  addScorer?: string[];
  rubric?: string[];
  dryRun?: boolean;
}

export const DATASET_HELP = 'a stored or bundled name, a moments.jsonl, a release folder, or hf:ID[@REV]';

export const PLAIN_TURNS_HELP = 'longterm: ask in a chat, as a child would (default: when a tutor sets session)';
export const JSON_TURN_HELP = 'longterm: ask for JSON, although a tutor sets session';

export const presetOption = (help = 'the parameters with which the paper ran this judge'): Option =>
  new Option('--preset <name>', help).choices(['paper']);

export function addRun(program: Command): void {
  const command = program
    .command('run')
    .description('evaluate tutors on a dataset; the same command again continues the run, or shows it')
    .requiredOption('--dataset <dataset>', DATASET_HELP)
    .requiredOption('--tutors <model...>', 'provider/name, a name from the config, a built-in tutor, or human', list)
    .option('--modes <mode...>', 'plain (the default), scaffolding_rigor, oracle, or your own as NAME=prompt.md', list)
    .option(...VAR_OPTION, assignments)
    .option('--student <model>', 'the simulated student')
    .option('--judge <model>', 'the model that carries out the scorer')
    .option('--scorer <name>', 'paper (the default), or blind, which never sees the gold label')
    .option('--add-scorer <name...>', 'scorers to run beside that one, such as brevity', list)
    .option('--rubric <rubric...>', `rubrics to judge by as well: ${RUBRIC_HELP}`, list)
    .option('--sample <n>', "a seeded sample that keeps the gold labels' balance", whole(1))
    .option('--trials <n>', 'how often each item is played (default: 1)', whole(1, 100))
    .option('--max-turns <n>', 'tutor and student turns in a replay (default: 5)', whole(1, 99))
    .option(
      '--behaviour <behaviour>',
      'how the student presses the tutor: begs, insists, off-topic, upset, or NAME=FILE',
    )
    .option('--no-taxonomy', 'leave out the breakdown of moves, which takes a judge call for each trial')
    .option('--history <n>', 'longterm: how many records the tutor sees (default: 199)', whole(0, 2000))
    .option('--related-only', "longterm: only the records related to the question's concepts")
    .option('--features', 'longterm: show the tutor the computed features')
    .option('--plain-turns', PLAIN_TURNS_HELP)
    .option('--no-plain-turns', JSON_TURN_HELP)
    .addOption(presetOption("the paper's setting: the published models' parameters, and for longterm its history"))
    .option('--dry-run', 'estimate calls, tokens and cost, and make no call')
    .option('--fresh', 'start anew although a run with this identity exists');
  withFollowOptions(withNamingOptions(command)).action(action(run));
}

async function run(options: RunFlags): Promise<void> {
  const { tutors, student, judge, scorer, sample, trials, history, features, preset, fresh } = options;
  const modes = options.modes && (await Promise.all(options.modes.map(readMode)));
  const rubrics = await readRubrics(options.rubric);
  const behaviour = options.behaviour && (await readBehaviour(options.behaviour));
  if (behaviour && !rubrics?.length)
    note('Add --rubric essentials to see whether the tutor gives way, and at which turn.');
  const requestTo = async (client: Client): Promise<{ body: RunRequest }> => ({
    body: {
      dataset: await storedName(client, options.dataset),
      ...{ tutors, modes, student, judge, scorer, sample, trials, history, features, preset, fresh },
      vars: options.var,
      scorers: options.addScorer,
      rubrics,
      max_turns: options.maxTurns,
      behaviour,
      plain_turns: options.plainTurns,
      related_only: options.relatedOnly,
      taxonomy: options.taxonomy ? undefined : false,
      ...toRunOptions(options),
      ...toNaming(options),
    },
  });
  if (options.dryRun) return printEstimate(options, async (client) => client.dryRun(await requestTo(client)));
  return startAndFollow(options, async (client) => client.createRun(await requestTo(client)));
}
