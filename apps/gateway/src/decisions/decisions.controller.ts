import { Controller } from '@nestjs/common';
import { benchmarkNamed, benchmarks } from '@tutorgauge/benchmarks';
import { Bus } from '@tutorgauge/bus';
import { InputError, NotFoundError, type Calibration } from '@tutorgauge/domain';
import { DEFAULT_CONCURRENCY, JobRepository } from '@tutorgauge/store';
import { DatasetFinder } from '../datasets/dataset-finder';
import { Input, Operation, type InputOf, type OutputOf } from '../http/operation';
import { Jobs } from '../jobs/jobs';
import { builtinNames, ModelChoice } from '../planning/model-choice';
import { scorerId } from '../planning/planner';

const DEFAULT_PROBE_ITEMS = 20;

/** What a team decides on: comparisons, the gate, rankings, a checked judge and a timed tutor. */
@Controller()
export class DecisionsController {
  constructor(
    private readonly bus: Bus,
    private readonly jobs: Jobs,
    private readonly stored: JobRepository,
    private readonly choice: ModelChoice,
    private readonly datasets: DatasetFinder,
  ) {}

  @Operation()
  compare(@Input() { visitor, query }: InputOf<'compare'>): OutputOf<'compare'> {
    return this.bus.ask('metrics.compare', { ...query, project_id: visitor.project.id });
  }

  @Operation()
  gate(@Input() { visitor, body }: InputOf<'gate'>): OutputOf<'gate'> {
    return this.bus.ask('metrics.gate', { ...body, project_id: visitor.project.id });
  }

  @Operation()
  leaderboard(@Input() { visitor, query }: InputOf<'leaderboard'>): OutputOf<'leaderboard'> {
    return this.bus.ask('metrics.leaderboard', { ...query, project_id: visitor.project.id });
  }

  @Operation()
  createCalibration(@Input() { visitor, body }: InputOf<'createCalibration'>): OutputOf<'createCalibration'> {
    const benchmark = benchmarks.find(({ scoring }) => scoring.calibration)!;
    return this.jobs.startOn(visitor, body.upload_id, 'calibration', ({ files }) => {
      if (!files.labels) throw new InputError('The upload holds no file in the field "labels".');
      const judge = this.choice.player(visitor, body.judge, benchmark, 'judge');
      const scorer = scorerId(benchmark, judge, body.scorer ?? benchmark.scoring.calibration!.scorer);
      const concurrency = body.concurrency ?? DEFAULT_CONCURRENCY;
      return { input: { benchmark: benchmark.name, judge, scorer, concurrency }, needs: { judge: [judge] } };
    });
  }

  @Operation()
  async listCalibrations(@Input() { visitor, query }: InputOf<'listCalibrations'>): OutputOf<'listCalibrations'> {
    const page = await this.stored.listComplete(visitor.project.id, 'calibration', query);
    return { ...page, items: page.items.map(({ result }) => result as Calibration) };
  }

  @Operation()
  async getCalibration(@Input() { visitor, id }: InputOf<'getCalibration'>): OutputOf<'getCalibration'> {
    const { result } = await this.stored.get(visitor.project.id, id, 'calibration');
    if (!result) throw new NotFoundError(`Calibration ${id} has no result. /v1/jobs/${id} says why.`);
    return result as Calibration;
  }

  @Operation()
  async deleteCalibration(@Input() { visitor, id }: InputOf<'deleteCalibration'>): OutputOf<'deleteCalibration'> {
    await this.stored.delete((await this.stored.get(visitor.project.id, id, 'calibration')).id);
    return { id };
  }

  @Operation()
  async probeLatency(@Input() { visitor, body }: InputOf<'probeLatency'>): OutputOf<'probeLatency'> {
    const dataset = await this.datasets.get(visitor, body.dataset);
    const benchmark = benchmarkNamed(dataset.benchmark);
    const tutor = this.choice.player(visitor, body.tutor, benchmark, 'tutor');
    if (tutor.provider === 'builtin')
      throw new InputError(`${tutor.name} makes no call, so there is nothing to time. Name a model.`);
    const [builtIn] = builtinNames(benchmark, 'student');
    const student =
      builtIn === undefined ? null : this.choice.player(visitor, body.student ?? builtIn, benchmark, 'student');
    const mode = this.choice.mode(benchmark, body.mode);
    const input = { dataset_id: dataset.id, tutor, mode, student, sample: body.sample ?? DEFAULT_PROBE_ITEMS };
    return this.jobs.start(visitor, 'latency', { input, needs: { replay: [tutor, student ?? []].flat() } });
  }
}
