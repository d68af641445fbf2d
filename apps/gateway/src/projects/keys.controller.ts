import { Controller } from '@nestjs/common';
import { Config } from '@tutorgauge/config';
import { NotFoundError, type Key, type Role } from '@tutorgauge/domain';
import { KeyRepository, PersonRepository, Sealer, type KeyRow, type PersonRow } from '@tutorgauge/store';
import type { Principal } from '../access/auth.service';
import { viewKeys } from '../access/key-views';
import { noSuchKey } from '../access/manage-keys';
import { findMemberships } from '../access/memberships';
import { Input, Operation, type RouteInput, type RouteOutput } from '../http/operation';
import { hashVoter } from '../labelling/voter';
import { ProjectService } from './project.service';

/** A project's keys and people, for its admin. */
@Controller()
export class KeysController {
  constructor(
    private readonly projects: ProjectService,
    private readonly keys: KeyRepository,
    private readonly people: PersonRepository,
    private readonly sealer: Sealer,
    private readonly config: Config,
  ) {}

  @Operation()
  async createKey(@Input() { principal, name, body }: RouteInput<'createKey'>): RouteOutput<'createKey'> {
    const project = await this.projects.named(principal, name);
    const { row, key } = await this.keys.create(project.id, principal.actor, body);
    return { ...(await this.view(row)), key };
  }

  @Operation()
  async listKeys(@Input() { principal, name, query }: RouteInput<'listKeys'>): RouteOutput<'listKeys'> {
    const page = await this.keys.page((await this.projects.named(principal, name)).id, query);
    return { ...page, items: await viewKeys(this.people, page.items) };
  }

  @Operation()
  async revokeKey(@Input() { principal, name, key }: RouteInput<'revokeKey'>): RouteOutput<'revokeKey'> {
    const { id } = await this.findKey(principal, name, key);
    return this.view((await this.keys.revoke(id))!);
  }

  @Operation()
  async linkKey(@Input() { principal, name, key, body }: RouteInput<'linkKey'>): RouteOutput<'linkKey'> {
    const row = await this.findKey(principal, name, key);
    const person = await this.people.find(body.person_id);
    if (!person || !this.findRole(person, name)) {
      throw new NotFoundError(
        `There is no such person in ${name}. They must sign in once; \`tutorgauge projects people\` then shows their id.`,
      );
    }
    const merged = await this.keys.link(row.id, person.id, {
      from: hashVoter(this.sealer, row.project_id, 'key', row.id),
      to: hashVoter(this.sealer, row.project_id, 'person', person.id),
    });
    return { ...(await this.view({ ...row, person_id: person.id })), ...merged };
  }

  @Operation()
  async listPeople(@Input() { principal, name, query }: RouteInput<'listPeople'>): RouteOutput<'listPeople'> {
    await this.projects.named(principal, name);
    const { sign_in } = this.config.hosting;
    if (!sign_in) return { items: [], next_cursor: null };
    const groups = Object.entries(sign_in.groups).flatMap(([group, roles]) =>
      Object.hasOwn(roles, name) ? group : [],
    );
    const page = await this.people.inGroups(sign_in.issuer, groups, query);
    const items = page.items.map((person) => ({
      ...person,
      role: this.findRole(person, name)!,
      seen_at: person.seen_at.toISOString(),
    }));
    return { ...page, items };
  }

  private findRole({ issuer, groups }: PersonRow, project: string): Role | undefined {
    const { sign_in } = this.config.hosting;
    return sign_in?.issuer === issuer ? findMemberships(sign_in.groups, groups).get(project)?.role : undefined;
  }

  private async findKey(principal: Principal, projectName: string, id: string): Promise<KeyRow> {
    const [project, key] = [await this.projects.named(principal, projectName), await this.keys.find(id)];
    if (key?.project_id !== project.id) throw noSuchKey();
    return key;
  }

  private async view(row: KeyRow): Promise<Key> {
    return (await viewKeys(this.people, [row]))[0]!;
  }
}
