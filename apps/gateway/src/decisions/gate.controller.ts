import { Controller } from '@nestjs/common';
import { Bus } from '@tutorgauge/bus';
import { InputError, isMiss } from '@tutorgauge/domain';
import { Scoring } from '@tutorgauge/scorers';
import { DismissalRepository, PersonRepository, RunRepository, TrialRepository } from '@tutorgauge/store';
import { Input, Operation, parsePosition, type RouteInput, type RouteOutput } from '../http/operation';
import { addEvidence } from './evidence';

/** The release gate, and the misses that members dismiss from it. */
@Controller()
export class GateController {
  constructor(
    private readonly bus: Bus,
    private readonly runs: RunRepository,
    private readonly trials: TrialRepository,
    private readonly dismissals: DismissalRepository,
    private readonly people: PersonRepository,
  ) {}

  @Operation()
  async gate(@Input() { principal: { project }, body }: RouteInput<'gate'>): RouteOutput<'gate'> {
    const gate = await this.bus.ask('metrics.gate', { ...body, project_id: project.id });
    const run = await this.runs.get(project.id, gate.cells[0]!.run_id);
    await addEvidence(gate, async (position) => {
      const { verdicts, marks } = await this.trials.get(run, position);
      return Scoring.load(run.plan).misses(verdicts, marks);
    });
    return gate;
  }

  @Operation()
  async dismissMiss(@Input() input: RouteInput<'dismissMiss'>): RouteOutput<'dismissMiss'> {
    const { principal, id, body } = input;
    const run = await this.runs.get(principal.project.id, id);
    const metric = Scoring.load(run.plan).missableMetric(input.metric);
    const { position, marks } = await this.trials.get(run, parsePosition(input.position));
    if (!marks || !isMiss(metric, marks))
      throw new InputError(
        `The judge found no miss of ${metric.name} in trial ${position}. A trial that was not judged cannot be dismissed: resume or rejudge the run.`,
      );
    return this.dismissals.dismiss({ run_id: run.id, position, metric: metric.name }, body.reason, principal.actor);
  }

  @Operation()
  async restoreMiss(@Input() input: RouteInput<'restoreMiss'>): RouteOutput<'restoreMiss'> {
    const { project, actor } = input.principal;
    const run = await this.runs.get(project.id, input.id);
    const { name: metric } = Scoring.load(run.plan).missableMetric(input.metric);
    return this.dismissals.restore({ run_id: run.id, position: parsePosition(input.position), metric }, actor);
  }

  @Operation()
  async listDismissals(@Input() { principal, id, query }: RouteInput<'listDismissals'>): RouteOutput<'listDismissals'> {
    const page = await this.dismissals.list((await this.runs.get(principal.project.id, id)).id, query);
    const nameOf = await this.people.nameActors(page.items.flatMap((one) => [one.dismissed_by, one.restored_by]));
    const items = page.items.map((one) => ({
      ...one,
      dismissed_by_name: nameOf(one.dismissed_by),
      restored_by_name: nameOf(one.restored_by),
    }));
    return { ...page, items };
  }
}
