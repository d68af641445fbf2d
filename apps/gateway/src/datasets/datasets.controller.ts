import { Controller, type StreamableFile } from '@nestjs/common';
import { findBundled, benchmarkNamed, findSource } from '@tutorgauge/benchmarks';
import { Config } from '@tutorgauge/config';
import { InputError, type DatasetRequest, type JobInputs } from '@tutorgauge/domain';
import { describeMisses } from '@tutorgauge/planning';
import { DeletionService, SceneService } from '@tutorgauge/runtime';
import { Log } from '@tutorgauge/service';
import { DatasetRepository, datasetView, ItemRepository, RunRepository, Sealer } from '@tutorgauge/store';
import type { Principal } from '../access/auth.service';
import { Input, Operation, parsePosition, type RouteInput, type RouteOutput } from '../http/operation';
import { createZip } from '../http/zip';
import { JobService, type Order } from '../jobs/job.service';
import { CollectionService } from '../labelling/collection.service';
import { listHosts, ModelService } from '../planning/model.service';
import { batchConflict } from '../runs/batch-conflict';
import { DatasetService } from './dataset.service';
import { ExcerptService } from './excerpt.service';

@Controller()
export class DatasetsController {
  constructor(
    private readonly datasets: DatasetRepository,
    private readonly finder: DatasetService,
    private readonly items: ItemRepository,
    private readonly runs: RunRepository,
    private readonly scenes: SceneService,
    private readonly excerpts: ExcerptService,
    private readonly collections: CollectionService,
    private readonly jobs: JobService,
    private readonly choice: ModelService,
    private readonly deletion: DeletionService,
    private readonly sealer: Sealer,
    private readonly log: Log,
    private readonly config: Config,
  ) {}

  @Operation()
  createDataset(@Input() { principal, body }: RouteInput<'createDataset'>): RouteOutput<'createDataset'> {
    const { task, options, upload_id } = body;
    return this.jobs.startOn(principal, upload_id, 'dataset', async ({ files }) => {
      const order = this.order(principal, body, { task, options, ner: this.config.ner }, upload_id);
      const { source } = findSource(files, task);
      if (!body.add) return order;
      const latest = await this.datasets.get(principal.project.id, body.name);
      if (!source.adds || latest.built.provenance['source'] !== source.roles[0])
        throw new InputError('Only transcripts can be added, and only to a dataset that was made from transcripts.');
      const { owner } = await this.collections.dataset(principal, body.name);
      return { ...order, input: { ...order.input, base: { dataset_id: owner.id, refreeze: owner.id !== latest.id } } };
    });
  }

  @Operation()
  async cutMisses(@Input() { principal, id, body }: RouteInput<'cutMisses'>): RouteOutput<'cutMisses'> {
    const { run_id, metric } = describeMisses(await this.runs.get(principal.project.id, id), body.metric);
    const order = this.order(principal, body, { task: 'moments', options: {}, misses: { run_id, metric } });
    return this.jobs.start(principal, 'dataset', order);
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
    const dataset = await this.finder.get(principal, name);
    const page = await this.items.list(dataset.id, query);
    return { ...page, items: await this.excerpts.add(dataset, page.items, ({ position }) => position) };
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

  private order(
    principal: Principal,
    { name, models: named, budget_usd, dry_run }: Pick<DatasetRequest, 'name' | 'models' | 'budget_usd' | 'dry_run'>,
    source: Pick<JobInputs['dataset'], 'task' | 'options' | 'ner' | 'misses'>,
    upload_id?: string,
  ): Order<'dataset'> {
    if (findBundled(name)) throw new InputError(`"${name}" is the name of a bundled dataset. Choose another.`);
    const models = Object.entries(named).map(
      ([step, model]) => [step, this.choice.languageModel(principal, model, step)] as const,
    );
    const called = models.map(([, model]) => model);
    const input = { name, ...source, models: Object.fromEntries(models) };
    if (dry_run) return { input: { ...input, dry_run: { hosts: listHosts(called), upload_id } } };
    return { input, needs: { ingestion: called }, budget_usd };
  }
}
