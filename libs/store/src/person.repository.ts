import { describePerson, type Page, type PageQuery } from '@tutorgauge/domain';
import { Any, ArrayOverlap } from 'typeorm';
import type { Database } from './database';
import { KeyRow, PersonRow } from './entities';
import { newId } from './ids';
import { newestFirst } from './paging';
import { now } from './time';

/** A person as the provider describes them. `issuer` and `subject` say who it is; the rest may change. */
export type Profile = Pick<PersonRow, 'issuer' | 'subject' | 'name' | 'email' | 'groups'>;

export class PersonRepository {
  constructor(private readonly database: Database) {}

  /** Returns the person's id. */
  async save({ issuer, subject, name, email, groups }: Profile): Promise<string> {
    const [saved] = await this.database.query<{ id: string }>(
      `INSERT INTO person (id, issuer, subject, name, email, groups) VALUES ($1, $2, $3, $4, $5, $6)
       ON CONFLICT (issuer, subject) DO UPDATE SET name = $4, email = $5, groups = $6, seen_at = now() RETURNING id`,
      [`person-${newId()}`, issuer, subject, name, email, groups],
    );
    return saved!.id;
  }

  /** For someone who is in no project. A stranger is not stored. */
  async clearGroups({ issuer, subject }: Profile): Promise<void> {
    await this.database.table(PersonRow).update({ issuer, subject }, { groups: [], seen_at: now });
  }

  find(id: string): Promise<PersonRow | null> {
    return this.database.table(PersonRow).findOneBy({ id });
  }

  all(): Promise<PersonRow[]> {
    return this.database.table(PersonRow).find();
  }

  inGroups(issuer: string, groups: string[], page: PageQuery): Promise<Page<PersonRow>> {
    return newestFirst(this.database.table(PersonRow), { issuer, groups: ArrayOverlap(groups) }, page);
  }

  /** Looks up the names of these actors, who may be people or keys. Any other has none. */
  async nameActors(actors: (string | null)[]): Promise<(actor: string | null) => string | null> {
    const where = { id: Any([...new Set(actors.filter((actor) => actor !== null))]) };
    const names = new Map<string | null, string | null>();
    for (const person of await this.database.table(PersonRow).findBy(where))
      names.set(person.id, describePerson(person));
    for (const { id, name } of await this.database.table(KeyRow).findBy(where))
      names.set(id, name ? `Key “${name}”` : null);
    return (actor) => names.get(actor) ?? null;
  }
}
