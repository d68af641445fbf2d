import type { Key } from '@tutorgauge/domain';
import type { KeyRow, PersonRepository } from '@tutorgauge/store';

/** Keys as the API and the `keys` command show them. */
export async function viewKeys(people: PersonRepository, rows: KeyRow[]): Promise<Key[]> {
  const nameOf = await people.nameActors(rows.flatMap(({ created_by, person_id }) => [created_by, person_id]));
  return rows.map(({ id, project, role, name, created_by, person_id, ...times }) => ({
    ...{ id, project: project.name, role, name },
    status: times.revoked_at ? 'revoked' : times.expires_at && times.expires_at <= new Date() ? 'expired' : 'valid',
    created_at: times.created_at.toISOString(),
    created_by,
    created_by_name: nameOf(created_by),
    expires_at: times.expires_at?.toISOString() ?? null,
    last_used_at: times.last_used_at?.toISOString() ?? null,
    revoked_at: times.revoked_at?.toISOString() ?? null,
    person_id,
    person_name: nameOf(person_id),
  }));
}
