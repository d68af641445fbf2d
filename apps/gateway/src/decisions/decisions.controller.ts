import { Controller } from '@nestjs/common';
import { benchmarkNamed, benchmarks } from '@tutorgauge/benchmarks';
import { Bus } from '@tutorgauge/bus';
import { InputError, NotFoundError, type Calibration } from '@tutorgauge/domain';
import { bindVars, requireVarsTaken } from '@tutorgauge/models';
import { asPublished, isAsPublished, planSettings, builtinNames, planCalibration } from '@tutorgauge/planning';
import { DEFAULT_CONCURRENCY, JobRepository, RunRepository } from '@tutorgauge/store';
import { DatasetService } from '../datasets/dataset.service';
import { Input, Operation, type RouteInput, type RouteOutput } from '../http/operation';
import { JobService } from '../jobs/job.service';
import { ModelService } from '../planning/model.service';

const DEFAULT_PROBE_ITEMS = 20;

/** What a team decides on: comparisons, rankings, a checked judge and a timed tutor. */
@Controller()
export class DecisionsController {
  constructor(
    private readonly bus: Bus,
    private readonly jobs: JobService,
    private readonly stored: JobRepository,
    private readonly runs: RunRepository,
    private readonly choice: ModelService,
    private readonly datasets: DatasetService,
  ) {}

  @Operation()
  leaderboard(@Input() { principal, query }: RouteInput<'leaderboard'>): RouteOutput<'leaderboard'> {
    return this.bus.ask('metrics.leaderboard', { ...query, project_id: principal.project.id });
  }

  @Operation()
  createCalibration(@Input() { principal, body }: RouteInput<'createCalibration'>): RouteOutput<'createCalibration'> {
    const benchmark = benchmarks.find(({ calibratedScorer }) => calibratedScorer)!;
    return this.jobs.startOn(principal, body.upload_id, 'calibration', async ({ files }) => {
      if (!files.labels) throw new InputError('The upload holds no file in the field "labels".');
      const named = this.choice.player(principal, body.judge, benchmark, 'judge');
      const { run_id } = body;
      const plan = run_id === undefined ? undefined : (await this.runs.get(principal.project.id, run_id)).plan;
      const isPreset =
        body.preset ?? (plan?.judge.name === named.name && isAsPublished(benchmark, plan.judge, 'judge'));
      const judge = isPreset ? asPublished(benchmark, named, 'judge') : named;
      const scorer = planCalibration(benchmark, judge, body, plan);
      const concurrency = body.concurrency ?? DEFAULT_CONCURRENCY;
      return { input: { benchmark: benchmark.name, judge, scorer, concurrency, run_id }, needs: { judge: [judge] } };
    });
  }

  @Operation()
  async listCalibrations(
    @Input() { principal, query }: RouteInput<'listCalibrations'>,
  ): RouteOutput<'listCalibrations'> {
    const page = await this.stored.listComplete(principal.project.id, 'calibration', query);
    const unfinished = await this.stored.listUnfinished(principal.project.id, 'calibration');
    return {
      ...page,
      items: page.items.map(({ result }) => result as Calibration),
      unfinished: await Promise.all(unfinished.map((job) => this.jobs.view({ ...job, result: null }))),
    };
  }

  @Operation()
  async getCalibration(@Input() { principal, id }: RouteInput<'getCalibration'>): RouteOutput<'getCalibration'> {
    const { result } = await this.stored.get(principal.project.id, id, 'calibration');
    if (!result) throw new NotFoundError(`Calibration ${id} has no result. /v1/jobs/${id} says why.`);
    return result as Calibration;
  }

  @Operation()
  async deleteCalibration(
    @Input() { principal, id }: RouteInput<'deleteCalibration'>,
  ): RouteOutput<'deleteCalibration'> {
    await this.stored.delete((await this.stored.get(principal.project.id, id, 'calibration')).id);
    return { id };
  }

  @Operation()
  async probeLatency(@Input() { principal, body }: RouteInput<'probeLatency'>): RouteOutput<'probeLatency'> {
    const dataset = await this.datasets.get(principal, body.dataset);
    const benchmark = benchmarkNamed(dataset.benchmark);
    const tutor = bindVars(this.choice.player(principal, body.tutor, benchmark, 'tutor'), body.vars);
    requireVarsTaken([tutor], body.vars);
    if (tutor.provider === 'builtin')
      throw new InputError(`${tutor.name} makes no call, so there is nothing to time. Name a model.`);
    const [builtIn] = builtinNames(benchmark, 'student');
    const student =
      builtIn === undefined ? null : this.choice.player(principal, body.student ?? builtIn, benchmark, 'student');
    const mode = this.choice.mode(benchmark, body.mode);
    const settings = planSettings(benchmark, { plain_turns: body.plain_turns }, { tutors: [tutor], student });
    const input = {
      dataset_id: dataset.id,
      tutor,
      mode,
      student,
      settings,
      sample: body.sample ?? DEFAULT_PROBE_ITEMS,
    };
    return this.jobs.start(principal, 'latency', { input, needs: { replay: [tutor, student ?? []].flat() } });
  }
}
