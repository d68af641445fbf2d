import type { Client } from '@tutorgauge/client';
import type { ComparisonRequest } from '@tutorgauge/domain';
import { Option, type Command } from 'commander';
import type { Globals } from '../options';
import { withClient } from '../session/session';
import { boardText, comparisonText } from '../terminal/decision-text';
import { print } from '../terminal/output';

export const CELLS = 'Name a run by its id, or one of its cells as RUN:N, RUN:TUTOR, RUN:MODE or RUN:TUTOR:MODE.';

export function addDecisions(program: Command): void {
  program
    .command('leaderboard')
    .description('rank the cells of finished runs, on one board for each setting')
    .option('--dataset <name>', 'only the runs on this dataset')
    .option('--metric <name>', 'the metric to rank by')
    .option('--published', "show the benchmark's published table beside it")
    .action(withClient(leaderboard));
  program
    .command('compare <a> <b>')
    .description('say whether B is better than A, paired by item')
    .addOption(new Option('--direction <way>', 'list only the flips in which B did so').choices(['better', 'worse']))
    .option('--metric <name>', 'list only the flips of this metric')
    .addHelpText('after', `\n${CELLS}`)
    .action(withClient(compare));
}

async function leaderboard(
  client: Client,
  options: Globals & { dataset?: string; metric?: string; published?: boolean },
): Promise<void> {
  const result = await client.leaderboard({ query: { dataset: options.dataset, metric: options.metric } });
  print(options, result, () =>
    result.boards.length > 0
      ? result.boards.flatMap((board) => boardText(board, options.published))
      : ['There is no finished run to rank.'],
  );
}

async function compare(
  client: Client,
  options: Globals & Pick<ComparisonRequest, 'direction' | 'metric'>,
  a: string,
  b: string,
): Promise<void> {
  const comparison = await client.compare({ query: { a, b, direction: options.direction, metric: options.metric } });
  print(options, comparison, () => comparisonText(comparison));
}
