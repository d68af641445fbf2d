import { createHash, timingSafeEqual } from 'node:crypto';
import { ForbiddenException, Injectable, UnauthorizedException } from '@nestjs/common';
import type { Role } from '@tutorgauge/domain';
import { Deployment } from '@tutorgauge/config';
import { KeyRepository, ProjectRepository, type ProjectRow } from '@tutorgauge/store';
import type { Request } from 'express';

export class GatewayOptions {
  constructor(
    /** Authenticates the commands of whoever started this process. It is valid only while the process runs. */
    readonly operatorToken: string,
    readonly requestsPerMinute: number,
    /** Whether a request with no key may be let in while no key has been made. */
    readonly onLoopback: boolean,
  ) {}
}

/** Who is asking. */
export interface Principal {
  project: ProjectRow;
  /** A key's id, or `local`. */
  actor: string;
  role: Role;
  /** The owner of the process, who has its environment and config anyway. */
  operator: boolean;
}

const LOCAL_PROJECT = 'default';
const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

@Injectable()
export class AuthService {
  private keysMade = false;

  constructor(
    private readonly options: GatewayOptions,
    private readonly deployment: Deployment,
    private readonly keys: KeyRepository,
    private readonly projects: ProjectRepository,
  ) {}

  async authenticate(request: Request): Promise<Principal> {
    const [, token] = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '') ?? [];
    if (token && timingSafeEqual(digest(token), digest(this.options.operatorToken))) return this.local(true);
    const key = token && (await this.keys.findValid(token));
    if (key) return { project: key.project, actor: key.id, role: key.role, operator: false };
    if (await this.needsNoKey()) return this.local(false);
    throw new UnauthorizedException(
      token
        ? 'This key is not known, or has been revoked. Ask the operator for another.'
        : 'This server needs a key. Send it as "Authorization: Bearer KEY"; the command reads TUTORGAUGE_API_KEY.',
    );
  }

  private async needsNoKey(): Promise<boolean> {
    if (this.deployment.cluster || !this.options.onLoopback) return false;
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
    return { project: await this.projects.ensure(LOCAL_PROJECT), actor: 'local', role: 'admin', operator };
  }
}
