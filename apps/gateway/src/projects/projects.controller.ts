import { Controller } from '@nestjs/common';
import { benchmarks } from '@tutorgauge/benchmarks';
import { Config } from '@tutorgauge/config';
import { totalCost } from '@tutorgauge/domain';
import { builtinNames } from '@tutorgauge/planning';
import { bundledRubrics, offeredScorers } from '@tutorgauge/scorers';
import { CallRepository, PersonRepository, ProjectRepository, WebhookRepository } from '@tutorgauge/store';
import { Input, Operation, type RouteInput, type RouteOutput } from '../http/operation';
import { ModelService } from '../planning/model.service';
import { ProjectService } from './project.service';

@Controller()
export class ProjectsController {
  constructor(
    private readonly projects: ProjectRepository,
    private readonly finder: ProjectService,
    private readonly people: PersonRepository,
    private readonly webhooks: WebhookRepository,
    private readonly calls: CallRepository,
    private readonly choice: ModelService,
    private readonly config: Config,
  ) {}

  @Operation()
  whoAmI(@Input() { principal }: RouteInput<'whoAmI'>): RouteOutput<'whoAmI'> {
    return Promise.resolve({ ...principal, project: principal.project.name });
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
    if (principal.operator) return this.projects.list(query);
    // A project that only the config names has no row yet.
    for (const name of principal.projects) await this.projects.ensure(name);
    return this.projects.list(query, principal.projects);
  }

  @Operation()
  async setProject(@Input() { principal, name, body }: RouteInput<'setProject'>): RouteOutput<'setProject'> {
    return this.projects.setLimits((await this.finder.named(principal, name)).id, body);
  }

  @Operation()
  async getUsage(@Input() { principal, name, query }: RouteInput<'getUsage'>): RouteOutput<'getUsage'> {
    const project = await this.finder.named(principal, name);
    const month = query.month ?? new Date().toISOString().slice(0, 7);
    const spending = await this.calls.spendingInMonth(project.id, month);
    const months = await this.projects.monthTotals(project.id);
    return { ...project, month, cost_usd: totalCost(spending), spending, months };
  }

  @Operation()
  async listAudit(@Input() { principal, name, query }: RouteInput<'listAudit'>): RouteOutput<'listAudit'> {
    const page = await this.projects.auditLog((await this.finder.named(principal, name)).id, query);
    const nameOf = await this.people.nameActors(page.items.map(({ actor }) => actor));
    const items = page.items.map((entry) => ({
      ...entry,
      at: entry.at.toISOString(),
      actor_name: nameOf(entry.actor),
    }));
    return { ...page, items };
  }

  @Operation()
  async listDeliveries(
    @Input() { principal, name, query }: RouteInput<'listDeliveries'>,
  ): RouteOutput<'listDeliveries'> {
    return this.webhooks.list((await this.finder.named(principal, name)).id, query);
  }
}
