import { Controller } from '@nestjs/common';
import { benchmarks } from '@tutorgauge/benchmarks';
import { Config } from '@tutorgauge/config';
import { NotFoundError, permissions, totalCost } from '@tutorgauge/domain';
import { builtinNames } from '@tutorgauge/planning';
import { bundledRubrics, offeredScorers } from '@tutorgauge/scorers';
import { CallRepository, ProjectRepository, type ProjectRow } from '@tutorgauge/store';
import type { Principal } from '../access/auth.service';
import { Input, Operation, type RouteInput, type RouteOutput } from '../http/operation';
import { ModelService } from '../planning/model.service';

@Controller()
export class ProjectsController {
  constructor(
    private readonly projects: ProjectRepository,
    private readonly calls: CallRepository,
    private readonly choice: ModelService,
    private readonly config: Config,
  ) {}

  @Operation()
  whoAmI(@Input() { principal: { project, actor, role } }: RouteInput<'whoAmI'>): RouteOutput<'whoAmI'> {
    return Promise.resolve({ project: project.name, actor, role, permissions: permissions[role] });
  }

  @Operation()
  getCatalog(@Input() { principal }: RouteInput<'getCatalog'>): RouteOutput<'getCatalog'> {
    return Promise.resolve({
      models: this.choice.configuredFor(principal),
      vars: Object.fromEntries(
        this.choice.configuredFor(principal).flatMap((name) => {
          const { vars } = this.config.models[name]!;
          return vars ? [[name, vars]] : [];
        }),
      ),
      any_model: this.choice.allowsAny(principal),
      student: this.config.student ?? null,
      judge: this.config.judge ?? null,
      rubrics: [...bundledRubrics.keys()],
      benchmarks: benchmarks.map((benchmark) => ({
        name: benchmark.name,
        bundled: benchmark.sources.flatMap(({ bundled = {} }) => Object.keys(bundled)),
        modes: Object.keys(this.choice.listModes(benchmark)),
        scorers: offeredScorers(benchmark.name).map(({ name }) => name),
        tutors: builtinNames(benchmark, 'tutor'),
        students: builtinNames(benchmark, 'student'),
        behaviours: benchmark.task.protocol?.behaviours ?? [],
      })),
    });
  }

  @Operation()
  async listProjects(@Input() { principal, query }: RouteInput<'listProjects'>): RouteOutput<'listProjects'> {
    return principal.operator ? this.projects.list(query) : { items: [principal.project], next_cursor: null };
  }

  @Operation()
  async setProject(@Input() { principal, name, body }: RouteInput<'setProject'>): RouteOutput<'setProject'> {
    return this.projects.setLimits((await this.named(principal, name)).id, body);
  }

  @Operation()
  async getUsage(@Input() { principal, name, query }: RouteInput<'getUsage'>): RouteOutput<'getUsage'> {
    const project = await this.named(principal, name);
    const month = query.month ?? new Date().toISOString().slice(0, 7);
    const spending = await this.calls.spendingInMonth(project.id, month);
    return { ...project, month, cost_usd: totalCost(spending), spending };
  }

  @Operation()
  async listAudit(@Input() { principal, name, query }: RouteInput<'listAudit'>): RouteOutput<'listAudit'> {
    const page = await this.projects.auditLog((await this.named(principal, name)).id, query);
    return { ...page, items: page.items.map((entry) => ({ ...entry, at: entry.at.toISOString() })) };
  }

  /** A key may name only its own project. The operator may name any, and is moved into it, so that a change is audited there. */
  private async named(principal: Principal, name: string): Promise<ProjectRow> {
    const project = principal.operator ? await this.projects.find(name) : principal.project;
    if (project?.name !== name)
      throw new NotFoundError(`There is no project "${name}". \`tutorgauge projects list\` shows yours.`);
    return (principal.project = project);
  }
}
