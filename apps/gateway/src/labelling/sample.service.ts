import { Injectable } from '@nestjs/common';
import { benchmarkNamed } from '@tutorgauge/benchmarks';
import { InputError, NotFoundError, type SampleRequest } from '@tutorgauge/domain';
import { sampleForm, type SampledTrial } from '@tutorgauge/labelling/sample';
import { SceneService } from '@tutorgauge/runtime';
import { correctableMetrics, Scoring, teacherQuestions } from '@tutorgauge/scorers';
import { RunRepository, SampleRepository, type RunRow } from '@tutorgauge/store';
import type { Principal } from '../access/auth.service';
import type { OpenCollection } from './collection.service';

/** Draws a run's random sample, and opens it for labelling. */
@Injectable()
export class SampleService {
  constructor(
    private readonly runs: RunRepository,
    private readonly samples: SampleRepository,
    private readonly scenes: SceneService,
  ) {}

  async draw({ id, plan, status, finished_at }: RunRow, request: SampleRequest): Promise<void> {
    const { size, cells = plan.cells.map((_, index) => index) } = request;
    if (!finished_at) throw new InputError(`Run ${id} is ${status}. Draw a sample once it has finished.`);
    if (cells.some((cell) => cell >= plan.cells.length))
      throw new InputError(`Run ${id} has no such cell. It has ${plan.cells.length}.`);
    if (correctableMetrics(Scoring.load(plan)).length === 0)
      throw new InputError(`No judge decides a metric of run ${id}, so teachers have nothing to correct.`);
    await this.samples.draw(id, cells, size);
  }

  async get({ project }: Principal, id: string): Promise<OpenCollection<SampledTrial>> {
    const collection = await this.open(await this.runs.get(project.id, id));
    if (!collection) throw new NotFoundError(`No scored trial of run ${id} has been drawn for labelling.`);
    return collection;
  }

  async open(run: RunRow): Promise<OpenCollection<SampledTrial> | null> {
    const tasks = (await this.samples.sizes(run.id)).reduce((total, { size }) => total + size, 0);
    if (tasks === 0) return null;
    return {
      reference: run.id,
      dataset: run.dataset.name,
      kind: 'conversation',
      tasks,
      created_at: run.created_at.toISOString(),
      owner: { type: 'sample', id: run.id },
      form: () => Promise.resolve(sampleForm),
      rows: (after, limit) => this.rows(run, after, limit),
    };
  }

  private async rows(
    { id, dataset, plan }: RunRow,
    after: number,
    limit: number,
  ): Promise<{ position: number; row: SampledTrial }[]> {
    const { task } = benchmarkNamed(plan.benchmark);
    return Promise.all(
      (await this.samples.tasks(id, after, limit)).map(async ({ position, item, replay }) => {
        const scene = await this.scenes.at(dataset, item, plan.settings);
        const conversation = task.conversation(scene, replay);
        const questions = teacherQuestions(Scoring.load(plan), { ...scene, replay, conversation });
        return { position, row: { key: `${id}-sample-${position}`, conversation, questions } };
      }),
    );
  }
}
