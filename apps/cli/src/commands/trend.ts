import type { Client } from '@tutorgauge/client';
import { Period } from '@tutorgauge/domain';
import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Globals } from '../options';
import { withClient } from '../session/session';
import { trendText } from '../terminal/analysis-text';
import { print } from '../terminal/output';

interface TrendOptions extends Globals {
  by: Period;
  where?: Record<string, string>;
  from?: string;
  to?: string;
}

export function addTrend(program: Command): void {
  program
    .command('trend <metric>')
    .description("show a metric over time, across the project's scored conversations")
    .addOption(new Option('--by <period>', 'one point for each').choices(Period.options).default('week'))
    .option('--where <tag=value...>', 'only the conversations with these tags, such as grade=7', condition)
    .option('--from <date>', 'the first day, as YYYY-MM-DD')
    .option('--to <date>', 'the last day')
    .action(withClient(trend));
}

function condition(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, tag, value] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (!tag || !value) throw new InvalidArgumentError('Write TAG=VALUE, such as grade=7.');
  if (Object.hasOwn(earlier, tag)) throw new InvalidArgumentError(`Give ${tag} only once: every condition must hold.`);
  return { ...earlier, [tag]: value };
}

async function trend(client: Client, options: TrendOptions, metric: string): Promise<void> {
  const { by, where, from, to } = options;
  const result = await client.trend({ body: { metric, by, where, from, to } });
  print(options, result, () => trendText(result));
}
