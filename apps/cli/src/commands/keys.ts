import { allOf, type Client } from '@tutorgauge/client';
import { InputError, Role, type Key, type NewKey } from '@tutorgauge/domain';
import type { KeyCommand } from '@tutorgauge/gateway';
import { Option, type Command } from 'commander';
import { action, whole, type Globals } from '../options';
import { runKeyCommand } from '../session/database';
import { withClient, withSession } from '../session/session';
import { counted, table, UNKNOWN, when } from '../terminal/format';
import { print } from '../terminal/output';

const DAY_MS = 86_400_000;

interface CreateOptions extends Globals {
  project: string;
  role: Role;
  name?: string;
  expiresInDays?: number;
}

export function addKeys(program: Command): void {
  const keys = program
    .command('keys')
    .description("make, list and revoke API keys: where the database is, or as a project's admin with --server");
  keys
    .command('create')
    .description('make a key, which is shown once; without --server, also its project if need be')
    .requiredOption('--project <name>', 'the project')
    .addOption(new Option('--role <role>', 'what the key may do').choices(Role.options).makeOptionMandatory())
    .option('--name <text>', 'a reminder of whose key it is')
    .option('--expires-in-days <n>', 'when it stops working (default: never)', whole(1, 3650))
    .action(action(create));
  keys.command('list').description('list keys, without the keys themselves').action(action(list));
  keys.command('revoke <id>').description('revoke a key at once').action(action(revoke));
  keys
    .command('link <id>')
    .description("make a key's votes those of a person who has signed in; it cannot be undone")
    .requiredOption('--project <name>', "the key's project")
    .requiredOption('--person <id>', 'an id or email address from `projects people`')
    .action(withClient(link));
}

/** With `--server`, an admin asks the API. Otherwise the operator works on the database. */
async function manage<Result>(
  options: Globals,
  command: KeyCommand,
  overApi: (client: Client, project: string) => Promise<Result>,
): Promise<Result> {
  if (options.server === undefined) return runKeyCommand(options, command);
  let result!: Result;
  await withSession(options, async ({ client }) => {
    result = await overApi(client, (await client.whoAmI()).project);
  });
  return result;
}

async function create(options: CreateOptions): Promise<void> {
  const { project, role, name, expiresInDays: days } = options;
  const body = { role, name, expires_at: days ? new Date(Date.now() + days * DAY_MS).toISOString() : undefined };
  const made = await manage<NewKey>(options, { action: 'create', project, ...body }, (client) =>
    client.createKey({ name: project, body }),
  );
  const until = made.expires_at ? `, until ${when(made.expires_at)}` : '';
  print(options, made, () => [
    `Key ${made.id} has the role ${role} in ${project}${until}. It is shown only this once:`,
    made.key,
  ]);
}

async function list(options: Globals): Promise<void> {
  const keys = await manage<Key[]>(options, { action: 'list' }, async (client, name) =>
    (await allOf((cursor) => client.listKeys({ name, query: { cursor, limit: 500 } }))).reverse(),
  );
  const rows = keys.map((key) => [
    ...[key.id, key.project, key.role, key.name ?? UNKNOWN, key.created_by_name ?? key.created_by],
    ...[key.created_at, key.last_used_at, key.expires_at, key.revoked_at].map((time) => (time ? when(time) : UNKNOWN)),
    key.person_name ?? UNKNOWN,
  ]);
  const head = ['Key', 'Project', 'Role', 'Name', 'Made by', 'Made', 'Last used', 'Expires', 'Revoked', 'Votes as'];
  print(options, keys, () => [rows.length > 0 ? table(head, rows) : 'No key has been made.']);
}

async function revoke(options: Globals, id: string): Promise<void> {
  await manage(options, { action: 'revoke', id }, (client, name) => client.revokeKey({ name, key: id }));
  print(options, { id, revoked: true }, () => [`Revoked key ${id}.`]);
}

async function link(
  client: Client,
  options: Globals & { project: string; person: string },
  key: string,
): Promise<void> {
  const { project: name, person } = options;
  const people = await allOf((cursor) => client.listPeople({ name, query: { cursor, limit: 500 } }));
  const matches = people.filter(({ email }) => email?.toLowerCase() === person.toLowerCase());
  if (matches.length > 1)
    throw new InputError(`${matches.length} people have this address. Give one's id, from \`projects people\`.`);
  const linked = await client.linkKey({ name, key, body: { person_id: matches[0]?.id ?? person } });
  print(options, linked, () => [
    `Key ${key} now votes as ${linked.person_name}, who took over ${counted(linked.votes_moved, 'vote')}.`,
    linked.votes_dropped > 0 &&
      `Both had answered some of the same things, so ${counted(linked.votes_dropped, 'earlier answer')} went.`,
  ]);
}
