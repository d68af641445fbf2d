import { Name, NotFoundError, Role } from '@tutorgauge/domain';
import { KeyRepository, ProjectRepository, type Database } from '@tutorgauge/store';
import { z } from 'zod';

export const KeyCommand = z.discriminatedUnion('action', [
  z.object({ action: z.literal('create'), project: Name, role: Role, name: z.string().max(200).optional() }),
  z.object({ action: z.literal('list') }),
  z.object({ action: z.literal('revoke'), id: z.string() }),
]);
export type KeyCommand = z.infer<typeof KeyCommand>;

/** Only the operator manages keys, so this takes the database itself and checks no key. */
export async function manageKeys(database: Database, command: KeyCommand): Promise<object> {
  const [keys, projects] = [new KeyRepository(database), new ProjectRepository(database)];
  if (command.action === 'list') {
    return (await keys.list()).map(({ id, project, role, name, created_at, revoked_at }) => ({
      id,
      project: project.name,
      role,
      name,
      created_at: created_at.toISOString(),
      revoked_at: revoked_at?.toISOString() ?? null,
    }));
  }
  if (command.action === 'revoke') {
    const projectId = await keys.revoke(command.id);
    if (!projectId) throw new NotFoundError('There is no key with this id. `tutorgauge keys list` shows the ids.');
    await projects.audit(projectId, 'local', 'key.revoke', command.id);
    return { id: command.id, revoked: true };
  }
  const project = await projects.ensure(command.project);
  const made = await keys.create(project.id, command.role, command.name ?? null);
  await projects.audit(project.id, 'local', 'key.create', made.id);
  return { ...made, project: project.name, role: command.role };
}
