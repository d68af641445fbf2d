import type { ScoreRequest } from '@tutorgauge/domain';
import type { Command } from 'commander';
import { readRubrics, RUBRIC_HELP } from '../files/rubrics';
import { action, list, whole } from '../options';
import { printEstimate, startAndFollow, toRunOptions, withFollowOptions, type FollowOptions } from './follow';
import { toNaming, withNamingOptions, type NamingOptions } from './naming';

interface ScoreFlags
  extends FollowOptions, NamingOptions, Pick<ScoreRequest, 'dataset' | 'judge' | 'sample' | 'fresh'> {
  rubric: string[];
  addScorer?: string[];
  dryRun?: boolean;
}

export function addScore(program: Command): void {
  const command = program
    .command('score')
    .description('judge logged conversations as they were said; the same command again continues the run, or shows it')
    .requiredOption('--dataset <name>', 'a dataset that was made with --conversations')
    .requiredOption('--rubric <rubric...>', `the rubrics to judge by: ${RUBRIC_HELP}`, list)
    .option('--add-scorer <name...>', 'scorers to run beside them, such as brevity', list)
    .option('--judge <model>', "the model that judges (default: the config's, or builtin/rules)")
    .option('--sample <n>', 'a seeded sample of the conversations', whole(1))
    .option('--dry-run', 'estimate calls, tokens and cost, and make no call')
    .option('--fresh', 'start anew although a run with this identity exists');
  withFollowOptions(withNamingOptions(command)).action(action(score));
}

async function score(options: ScoreFlags): Promise<void> {
  const { dataset, judge, sample, fresh, addScorer: scorers } = options;
  const rubrics = await readRubrics(options.rubric);
  const body = { dataset, judge, sample, fresh, scorers, rubrics, ...toRunOptions(options), ...toNaming(options) };
  if (options.dryRun) return printEstimate(options, (client) => client.dryScore({ body }));
  return startAndFollow(options, (client) => client.scoreConversations({ body }));
}
