import type { Client } from '@tutorgauge/client';
import { describeEvents, type Exchange, type ModelCheck } from '@tutorgauge/domain';
import type { Command } from 'commander';
import { EXIT } from '../exit-codes';
import { assignments, VAR_OPTION, type Globals } from '../options';
import { withClient } from '../session/session';
import { count, dollars, sections } from '../terminal/format';
import { print } from '../terminal/output';

export function addModels(program: Command): void {
  program
    .command('models')
    .description('try out a model or your own tutor')
    .command('check <name>')
    .description('send one made-up message, and show what was sent, what came back and what was read as speech')
    .option(...VAR_OPTION, assignments)
    .action(withClient(check));
}

async function check(
  client: Client,
  options: Globals & { var?: Record<string, string> },
  model: string,
): Promise<void> {
  const result = await client.checkModel({ body: { model, vars: options.var } });
  print(options, result, () => [...result.exchanges.flatMap(describeExchange), ...describeReading(result)]);
  if (result.problem) process.exitCode = EXIT.failed;
}

function describeExchange({ request, response }: Exchange): string[] {
  const lines = ({ headers, body }: NonNullable<Exchange['response']> | Exchange['request']): string[] => [
    ...Object.entries(headers).map(([name, value]) => `${name}: ${value}`),
    body.trimEnd() || '(no body)',
  ];
  return sections([
    { title: `Sent: ${request.method} ${request.url}`, lines: lines(request) },
    response
      ? { title: `Came back: HTTP ${response.status}`, lines: lines(response) }
      : { title: 'Nothing came back.', lines: [] },
  ]);
}

function describeReading({ answer, problem, cost_usd }: ModelCheck): string[] {
  if (problem || !answer) return [`Nothing was read as speech. ${problem}`];
  const { text, events, stop, answered_by, first_token_ms, total_ms } = answer;
  const facts = [
    `The answer is ${stop}`,
    answered_by && `made by ${answered_by}`,
    first_token_ms !== null && `first token after ${count(Math.round(first_token_ms))} ms`,
    total_ms !== null && `whole after ${count(Math.round(total_ms))} ms`,
    `cost ${dollars(cost_usd)}`,
  ];
  return [
    ...sections([
      { title: 'Read as speech', lines: [text || '(nothing)'] },
      ...(events?.length ? [{ title: 'Read as events', lines: describeEvents(events) }] : []),
    ]),
    `${facts.filter(Boolean).join('; ')}.`,
  ];
}
