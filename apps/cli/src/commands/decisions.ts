import type { Client } from '@tutorgauge/client';
import { InvalidArgumentError, type Command } from 'commander';
import { EXIT } from '../exit-codes';
import { amount, type Globals } from '../options';
import { withClient } from '../session/session';
import { boardText, comparisonText, gateMarkdown, gateText } from '../terminal/decision-text';
import { print } from '../terminal/output';

const CELLS = 'Name a run by its id, or one of its cells as RUN:N, RUN:TUTOR, RUN:MODE or RUN:TUTOR:MODE.';

interface GateOptions extends Globals {
  min?: Record<string, number>;
  baseline?: string;
  margin?: number;
  markdown?: boolean;
}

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
    .addHelpText('after', `\n${CELLS}`)
    .action(withClient(compare));
  program
    .command('gate <run>')
    .description('check a run for a release; exits 3 when the gate does not hold')
    .option('--min <metric=x...>', "the interval's lower bound must reach X", minimum)
    .option('--baseline <run>', 'no headline metric may be worse than in this run')
    .option('--margin <x>', "each difference's lower bound must also be above -X", amount)
    .option('--markdown', 'print Markdown for a pull request')
    .addHelpText('after', `\n${CELLS}`)
    .action(withClient(gate));
}

function minimum(text: string, earlier: Record<string, number> = {}): Record<string, number> {
  const [, metric, value] = /^(\w+)=(-?(?:\d+\.?\d*|\.\d+))$/.exec(text) ?? [];
  if (metric === undefined) throw new InvalidArgumentError('Write METRIC=X, such as appropriate_rigor=0.6.');
  return { ...earlier, [metric]: Number(value) };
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

async function compare(client: Client, options: Globals, a: string, b: string): Promise<void> {
  const comparison = await client.compare({ query: { a, b } });
  print(options, comparison, () => comparisonText(comparison));
}

async function gate(client: Client, options: GateOptions, run: string): Promise<void> {
  const { min, baseline, margin } = options;
  const result = await client.gate({ body: { run, min, baseline, margin } });
  print(options, result, () => (options.markdown ? gateMarkdown(result) : gateText(result)));
  if (!result.holds) process.exitCode = EXIT.gateDidNotHold;
}
