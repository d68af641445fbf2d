import { KeyRequest, Name, NotFoundError } from '@tutorgauge/domain';
import { KeyRepository, PersonRepository, ProjectRepository, type Database } from '@tutorgauge/store';
import { z } from 'zod';
import { viewKeys } from './key-views';

export const KeyCommand = z.discriminatedUnion('action', [
  z.object({ action: z.literal('create'), project: Name, ...KeyRequest.shape }),
  z.object({ action: z.literal('list') }),
  z.object({ action: z.literal('revoke'), id: z.string() }),
]);
export type KeyCommand = z.infer<typeof KeyCommand>;

export const noSuchKey = (): Error =>
  new NotFoundError('There is no key with this id. `tutorgauge keys list` shows the ids.');

/** The operator's way to the keys of every project. It takes the database itself, and checks no key. */
export async function manageKeys(database: Database, command: KeyCommand): Promise<object> {
  const [keys, projects] = [new KeyRepository(database), new ProjectRepository(database)];
  const people = new PersonRepository(database);
  if (command.action === 'list') return viewKeys(people, await keys.list());
  if (command.action === 'revoke') {
    const revoked = await keys.revoke(command.id);
    if (!revoked) throw noSuchKey();
    await projects.audit(revoked.project_id, 'local', 'key.revoke', command.id);
    return { id: command.id, revoked: true };
  }
  const project = await projects.ensure(command.project);
  const { row, key } = await keys.create(project.id, 'local', command);
  await projects.audit(project.id, 'local', 'key.create', row.id);
  return { ...(await viewKeys(people, [row]))[0], key };
}
