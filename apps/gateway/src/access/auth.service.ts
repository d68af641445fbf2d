import { createHash, timingSafeEqual } from 'node:crypto';
import { unescape } from 'node:querystring';
import { ForbiddenException, Injectable, UnauthorizedException } from '@nestjs/common';
import { NotFoundError, permissions, PROJECT_HEADER, type Permission, type Role } from '@tutorgauge/domain';
import { Config, Deployment } from '@tutorgauge/config';
import { KeyRepository, ProjectRepository, type KeyRow, type ProjectRow, type StoredSession } from '@tutorgauge/store';
import type { Request } from 'express';
import { findMemberships } from './memberships';
import { SessionService } from './session.service';

export class GatewayOptions {
  constructor(
    /** Authenticates the commands of whoever started this process. It is valid only while the process runs. */
    readonly operatorToken: string,
    readonly requestsPerMinute: number,
    /** Whether a request with no key may be let in while no key has been made. */
    readonly onLoopback: boolean,
    /** For a command, whose own address ends with it: where `serve` would show its results. */
    readonly consoleUrl?: string,
  ) {}
}

/** Who is asking. */
export interface Principal {
  project: ProjectRow;
  /** The names of all their projects. */
  projects: string[];
  kind: 'person' | 'key' | 'local';
  /** A person's or a key's id, or `local`. */
  actor: string;
  name: string | null;
  /** The person who is asking, or to whom the key is linked. */
  personId: string | null;
  role: Role;
  permissions: Permission[];
  /** The owner of the process, who has its environment and config anyway. */
  operator: boolean;
}

const LOCAL_PROJECT = 'default';
const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

export const INVALID_KEY =
  "This key is not known, has expired or has been revoked. Ask the project's admin for another.";

export const readBearer = (request: Request): string | undefined =>
  /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];

function readProjectHeader(request: Request): string | undefined {
  const value = request.get(PROJECT_HEADER);
  return value ? unescape(value) : undefined;
}

function ofKey({ id, name, person_id, project, role }: KeyRow): Principal {
  return {
    ...{ kind: 'key', actor: id, name, personId: person_id, operator: false },
    ...{ project, projects: [project.name], role, permissions: permissions[role] },
  };
}

@Injectable()
export class AuthService {
  private keysMade = false;

  constructor(
    private readonly options: GatewayOptions,
    private readonly deployment: Deployment,
    private readonly config: Config,
    private readonly sessions: SessionService,
    private readonly keys: KeyRepository,
    private readonly projects: ProjectRepository,
  ) {}

  async authenticate(request: Request): Promise<Principal> {
    const wanted = readProjectHeader(request);
    const principal = await this.identify(request, wanted);
    if (wanted !== undefined && principal.project.name !== wanted)
      throw new NotFoundError(`There is no project "${wanted}" among yours.`);
    return principal;
  }

  private async identify(request: Request, project: string | undefined): Promise<Principal> {
    const token = readBearer(request);
    if (token && timingSafeEqual(digest(token), digest(this.options.operatorToken))) return this.local(true);
    const key = token && (await this.keys.use({ key: token }));
    if (key) return ofKey(key);
    if (await this.needsNoKey()) return this.local(false);
    if (token) throw new UnauthorizedException(INVALID_KEY);
    const session = await this.sessions.find(request);
    const principal = session && (await this.ofSession(session, project));
    if (principal) return principal;
    throw new UnauthorizedException(
      session === undefined
        ? 'This server needs a key. Send it as "Authorization: Bearer KEY"; the command reads TUTORGAUGE_API_KEY.'
        : 'Your session has ended. Sign in again.',
    );
  }

  /** A person is in the project that they ask for if it is one of theirs, and otherwise in their first. */
  private async ofSession({ key_id, person }: StoredSession, wanted = ''): Promise<Principal | undefined> {
    if (!person) {
      const key = await this.keys.use({ id: key_id! });
      return key && ofKey(key);
    }
    const memberships = findMemberships(this.config.hosting.sign_in!.groups, person.groups);
    const projects = [...memberships.keys()];
    const name = memberships.has(wanted) ? wanted : projects[0];
    if (name === undefined) return undefined;
    return {
      ...{ kind: 'person', actor: person.id, name: person.name, personId: person.id, operator: false },
      ...{ project: await this.projects.ensure(name), projects, ...memberships.get(name)! },
    };
  }

  private async needsNoKey(): Promise<boolean> {
    if (this.deployment.cluster || this.config.hosting.sign_in || !this.options.onLoopback) return false;
    return !(this.keysMade ||= await this.keys.anyMade());
  }

  /** While no key is needed, any web page could call this server through its visitor's browser. This refuses those. */
  async refuseOtherSites({ headers: { host = '', origin } }: Request): Promise<void> {
    const isOwn = LOOPBACK_HOST.test(host) && (origin === undefined || origin === `http://${host}`);
    if (isOwn || !(await this.needsNoKey())) return;
    throw new ForbiddenException(
      'With no keys made, this server answers only requests to its loopback address, from its own pages.',
    );
  }

  private async local(operator: boolean): Promise<Principal> {
    const project = await this.projects.ensure(LOCAL_PROJECT);
    return {
      ...{ kind: 'local', actor: 'local', name: null, personId: null, operator },
      ...{ project, projects: [project.name], role: 'admin', permissions: permissions.admin },
    };
  }
}
