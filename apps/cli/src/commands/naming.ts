import type { Client } from '@tutorgauge/client';
import { formatNaming, InputError, parseTag, type NamingRequest } from '@tutorgauge/domain';
import { InvalidArgumentError, type Command } from 'commander';
import { list, type Globals } from '../options';
import { withClient } from '../session/session';
import { print } from '../terminal/output';

export interface NamingOptions {
  name?: string;
  tag?: Record<string, string>;
}

export function withNamingOptions(command: Command): Command {
  return command
    .option('--name <text>', 'what to call the run')
    .option('--tag <key=value...>', 'tags for the run, such as branch=main', tag);
}

export const toNaming = ({ name, tag }: NamingOptions): NamingRequest => ({ name, tags: tag });

export function addEdit(runs: Command): void {
  withNamingOptions(runs.command('edit <id>').description("change a run's name and tags"))
    .option('--no-name', 'remove the name')
    .option('--untag <key...>', 'remove these tags', list)
    .action(withClient(edit));
}

function tag(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  try {
    return { ...earlier, ...Object.fromEntries([parseTag(text)]) };
  } catch (error) {
    throw new InvalidArgumentError((error as Error).message);
  }
}

async function edit(
  client: Client,
  options: Globals & Pick<NamingOptions, 'tag'> & { name?: string | false; untag?: string[] },
  id: string,
): Promise<void> {
  const { name, tag, untag } = options;
  if (name === undefined && !tag && !untag) throw new InputError('Give --name, --no-name, --tag or --untag.');
  const tags = { ...Object.fromEntries(untag?.map((key) => [key, null]) ?? []), ...tag };
  const run = await client.editRun({ id, body: { name: name === false ? null : name, tags } });
  print(options, run, () => [`Run ${id}: ${formatNaming(run).join(', ') || 'no name or tag'}.`]);
}
