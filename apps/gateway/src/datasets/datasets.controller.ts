import { Controller, type StreamableFile } from '@nestjs/common';
import { findBundled, benchmarkNamed, findSource } from '@tutorgauge/benchmarks';
import { InputError } from '@tutorgauge/domain';
import { DeletionService, SceneService } from '@tutorgauge/runtime';
import { Log } from '@tutorgauge/service';
import { DatasetRepository, datasetView, ItemRepository, Sealer } from '@tutorgauge/store';
import { Input, Operation, parsePosition, type RouteInput, type RouteOutput } from '../http/operation';
import { createZip } from '../http/zip';
import { JobService } from '../jobs/job.service';
import { ModelService } from '../planning/model.service';
import { batchConflict } from '../runs/batch-conflict';
import { DatasetService } from './dataset.service';

@Controller()
export class DatasetsController {
  constructor(
    private readonly datasets: DatasetRepository,
    private readonly finder: DatasetService,
    private readonly items: ItemRepository,
    private readonly scenes: SceneService,
    private readonly jobs: JobService,
    private readonly choice: ModelService,
    private readonly deletion: DeletionService,
    private readonly sealer: Sealer,
    private readonly log: Log,
  ) {}

  @Operation()
  createDataset(@Input() { principal, body }: RouteInput<'createDataset'>): RouteOutput<'createDataset'> {
    const { name, task, options } = body;
    return this.jobs.startOn(principal, body.upload_id, 'dataset', ({ files }) => {
      if (findBundled(name)) throw new InputError(`"${name}" is the name of a bundled dataset. Choose another.`);
      findSource(files, task);
      const models = Object.entries(body.models).map(
        ([step, model]) => [step, this.choice.languageModel(principal, model, step)] as const,
      );
      return {
        input: { name, task, options, models: Object.fromEntries(models) },
        needs: { ingestion: models.map(([, model]) => model) },
      };
    });
  }

  @Operation()
  async listDatasets(@Input() { principal, query }: RouteInput<'listDatasets'>): RouteOutput<'listDatasets'> {
    const page = await this.datasets.list(principal.project.id, query);
    return { ...page, items: page.items.map(datasetView) };
  }

  @Operation()
  async getDataset(@Input() { principal, name }: RouteInput<'getDataset'>): RouteOutput<'getDataset'> {
    return datasetView(await this.finder.get(principal, name));
  }

  @Operation()
  async listItems(@Input() { principal, name, query }: RouteInput<'listItems'>): RouteOutput<'listItems'> {
    return this.items.list((await this.finder.get(principal, name)).id, query);
  }

  @Operation()
  async getItem(@Input() { principal, name, position }: RouteInput<'getItem'>): RouteOutput<'getItem'> {
    const dataset = await this.finder.get(principal, name);
    const { task } = benchmarkNamed(dataset.benchmark);
    const scene = await this.scenes.at(dataset, parsePosition(position), task.settings.resolve({}));
    return { ...(await this.items.get(dataset.id, Number(position))), scene: task.view?.(scene) ?? scene.item };
  }

  @Operation()
  async revealItem(@Input() { principal, name, item }: RouteInput<'revealItem'>): RouteOutput<'revealItem'> {
    const dataset = await this.finder.get(principal, name);
    const { key, sealed_id } = await this.items.getSealedId(dataset.id, item);
    if (!sealed_id) throw new InputError('Only a dataset that was made with --conversations keeps its own ids.');
    return { id: this.sealer.openJson<string>(sealed_id), item: `${dataset.name}@${dataset.version}/${key}` };
  }

  @Operation()
  async exportDataset(@Input() { principal, name, response }: RouteInput<'exportDataset'>): Promise<StreamableFile> {
    const dataset = await this.finder.get(principal, name);
    const { upstream } = benchmarkNamed(dataset.benchmark);
    if (!upstream) throw new InputError(`A ${dataset.benchmark} dataset has no published layout to be exported in.`);
    const files = upstream.exportDataset(this.items.open(dataset));
    return createZip(files, response, (error) => this.log.error('export failed', error, { dataset_id: dataset.id }));
  }

  @Operation()
  async deleteDataset(@Input() { principal, name }: RouteInput<'deleteDataset'>): RouteOutput<'deleteDataset'> {
    const deleted = await this.deletion.deleteDatasets(await this.datasets.versionIds(principal.project.id, name));
    if (!deleted) throw batchConflict();
    return { name, ...deleted };
  }
}
