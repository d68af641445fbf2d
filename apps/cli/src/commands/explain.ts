import type { Client } from '@tutorgauge/client';
import type { Command } from 'commander';
import { EXIT } from '../exit-codes';
import { amount, list, readBudget, whole, type Globals } from '../options';
import { awaitResult } from '../session/jobs';
import { withClient } from '../session/session';
import { explanationText } from '../terminal/analysis-text';
import { counted, dollars } from '../terminal/format';
import { note, print } from '../terminal/output';
import { dryRunText } from '../terminal/run-text';

const STORED = 'This reading is stored, so no call is made. --fresh asks again.';

interface ExplainOptions extends Globals {
  judge?: string;
  metrics?: string[];
  cell?: number;
  sample?: number;
  budget?: number | false;
  dryRun?: boolean;
  fresh?: boolean;
}

export function addExplain(runs: Command): void {
  runs
    .command('explain <id>')
    .description("have the judge group a run's misses into patterns, each with a change to the tutor's prompt")
    .option('--judge <model>', "the model that reads them (default: the run's judge)")
    .option('--metrics <metric...>', 'only the misses of these (default: the headline metrics)', list)
    .option('--cell <n>', "only this cell's misses, counting from 1", whole(1))
    .option('--sample <n>', 'the most trials to read (default: 200)', whole(1))
    .option('--budget <usd>', 'stop before spending more than this', amount)
    .option('--no-budget', 'lift the budget of a reading that is continued')
    .option('--dry-run', 'estimate calls, tokens and cost, and make no call')
    .option('--fresh', 'ask again although this reading is stored')
    .action(withClient(explain));
}

async function explain(client: Client, options: ExplainOptions, id: string): Promise<void> {
  const { judge, metrics, cell, sample, fresh } = options;
  const body = { judge, metrics, cell: cell && cell - 1, sample, fresh, budget_usd: readBudget(options.budget) };
  const estimate = await client.dryExplain({ id, body });
  const { trials, calls, cost_usd } = estimate;
  if (options.dryRun)
    return print(options, estimate, () => [...dryRunText(estimate), trials > 0 && calls === 0 && STORED]);
  if (trials === 0)
    return print(options, { run_id: id, missed: 0, patterns: [] }, () => [`Run ${id} has no miss to explain.`]);

  const price = cost_usd ? `about ${dollars(cost_usd.low)} to ${dollars(cost_usd.high)}` : 'at an unknown price';
  note(calls > 0 ? `Reading ${counted(trials, 'trial')} takes ${counted(calls, 'call')}, ${price}.` : STORED);
  for (const warning of estimate.warnings) note(warning);
  const job = await client.explainRun({ id, body });
  if (job.status !== 'complete') await awaitResult(client, job);
  const explanation = await client.getExplanation({ id: job.id });
  print(options, explanation, () => explanationText(explanation));
  if (explanation.failed > 0) process.exitCode = EXIT.failed;
}
