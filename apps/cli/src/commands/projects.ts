import { allOf, type Client } from '@tutorgauge/client';
import { InputError, type Project } from '@tutorgauge/domain';
import type { Command } from 'commander';
import { amount, whole, type Globals } from '../options';
import { withClient } from '../session/session';
import { count, counted, dollars, spendingTable, table, UNKNOWN, when } from '../terminal/format';
import { print } from '../terminal/output';

type Limit = number | 'none' | undefined;

const orNone =
  (parse: (text: string) => number) =>
  (text: string): Limit =>
    text === 'none' ? text : parse(text);

export function addProjects(program: Command): void {
  const projects = program.command('projects').description("list projects, and see and set a project's limits");
  projects.command('list').description('list the projects that you may see').action(withClient(listProjects));
  projects
    .command('set <project>')
    .description("set a project's limits")
    .option('--monthly-cap <usd>', 'the most that it may spend in a calendar month, or none', orNone(amount))
    .option('--retention-days <n>', 'delete its runs and datasets at this age, or none', orNone(whole(1, 36_500)))
    .action(withClient(set));
  projects
    .command('usage <project>')
    .description("show a month's calls, tokens and cost by model")
    .option('--month <yyyy-mm>', 'the month (default: this one)')
    .action(withClient(usage));
  projects
    .command('audit <project>')
    .description('list who created, exported or deleted what')
    .action(withClient(audit));
  projects
    .command('people <project>')
    .description('list the people who have signed in, with their roles when last seen')
    .action(withClient(people));
  projects
    .command('deliveries <project>')
    .description('list what webhooks were sent in the last 30 days, and what failed')
    .action(withClient(deliveries));
}

function projectTable(projects: Project[]): string {
  const rows = projects.map(({ name, monthly_cap_usd: cap, retention_days: days }) => [
    name,
    cap === null ? 'none' : dollars(cap),
    days === null ? 'until deleted' : counted(days, 'day'),
  ]);
  return table(['Project', 'Monthly cap', 'Data is kept'], rows);
}

async function listProjects(client: Client, options: Globals): Promise<void> {
  const projects = await allOf((cursor) => client.listProjects({ query: { cursor, limit: 500 } }));
  print(options, projects, () => [projectTable(projects)]);
}

async function set(
  client: Client,
  options: Globals & { monthlyCap: Limit; retentionDays: Limit },
  name: string,
): Promise<void> {
  const [monthly_cap_usd, retention_days] = [options.monthlyCap, options.retentionDays].map((limit) =>
    limit === 'none' ? null : limit,
  );
  if (monthly_cap_usd === undefined && retention_days === undefined)
    throw new InputError('Give --monthly-cap or --retention-days.');
  const project = await client.setProject({ name, body: { monthly_cap_usd, retention_days } });
  print(options, project, () => [projectTable([project])]);
}

async function usage(client: Client, options: Globals & { month?: string }, name: string): Promise<void> {
  const used = await client.getUsage({ name, query: { month: options.month } });
  const cap = used.monthly_cap_usd === null ? '' : `, against a cap of ${dollars(used.monthly_cap_usd)}`;
  print(options, used, () => [
    `The cost of ${name} in ${used.month} is ${dollars(used.cost_usd)}${cap}.`,
    spendingTable(used.spending),
    used.months.length > 1 &&
      table(
        ['Month', 'Calls', 'Of unknown cost', 'Counted against the cap'],
        used.months.map((one) => [one.month, count(one.calls), count(one.unpriced_calls), dollars(one.counted_usd)]),
      ),
  ]);
}

async function audit(client: Client, options: Globals, name: string): Promise<void> {
  const entries = await allOf((cursor) => client.listAudit({ name, query: { cursor, limit: 500 } }));
  print(options, entries, () => [
    entries
      .map(({ at, actor, action, subject, actor_name }) =>
        [when(at), actor, action, subject, ...(actor_name ? [actor_name.replace(/\s/g, ' ')] : [])].join('\t'),
      )
      .join('\n'),
  ]);
}

async function people(client: Client, options: Globals, name: string): Promise<void> {
  const all = await allOf((cursor) => client.listPeople({ name, query: { cursor, limit: 500 } }));
  const rows = all.map((one) => [one.id, one.name, one.email ?? UNKNOWN, one.role, when(one.seen_at)]);
  print(options, all, () => [
    rows.length > 0 ? table(['Person', 'Name', 'Email', 'Role', 'Last seen'], rows) : 'Nobody has signed in.',
  ]);
}

async function deliveries(client: Client, options: Globals, name: string): Promise<void> {
  const all = await allOf((cursor) => client.listDeliveries({ name, query: { cursor, limit: 500 } }));
  const lines = all.map(({ created_at, type, subject_id, host, status, attempts, error }) =>
    [when(created_at), type, subject_id, host, status, counted(attempts, 'attempt'), error ?? ''].join('\t').trim(),
  );
  print(options, all, () => [lines.join('\n') || 'No webhook has had an event of this project.']);
}
