import { Injectable } from '@nestjs/common';
import { NotFoundError } from '@tutorgauge/domain';
import { ProjectRepository, type ProjectRow } from '@tutorgauge/store';
import type { Principal } from '../access/auth.service';

@Injectable()
export class ProjectService {
  constructor(private readonly projects: ProjectRepository) {}

  /**
   * A caller may name only the project in which their role was checked. The operator may name any, and is moved into
   * it, so that a change is audited there.
   */
  async named(principal: Principal, name: string): Promise<ProjectRow> {
    const project = principal.operator ? await this.projects.find(name) : principal.project;
    if (project?.name !== name)
      throw new NotFoundError(`There is no project "${name}". \`tutorgauge projects list\` shows yours.`);
    return (principal.project = project);
  }
}
