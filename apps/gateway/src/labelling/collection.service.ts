import { Injectable } from '@nestjs/common';
import { benchmarkNamed } from '@tutorgauge/benchmarks';
import {
  CACHE_LIFETIME,
  nameReplay,
  NotFoundError,
  type Collection,
  type Form,
  type LabelledTrial,
} from '@tutorgauge/domain';
import type { Page, PageQuery } from '@tutorgauge/domain';
import { DatasetRepository, ItemRepository, RunRepository, LabellingTaskRepository } from '@tutorgauge/store';
import type { DatasetRow, RunRow, VoteOwner } from '@tutorgauge/store';
import { SceneService } from '@tutorgauge/runtime';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import type { Principal } from '../access/auth.service';

/** A dataset or a run, opened for labelling. */
export interface OpenCollection<Row = unknown> extends Collection {
  owner: VoteOwner;
  form(): Promise<Form>;
  rows(after: number, limit: number): Promise<{ position: number; row: Row }[]>;
}

const FrozenFrom = z.object({ version: z.int().min(1).max(999_999_999), content_hash: z.string() });

/** Fills a page with those rows of a list that have something to label. */
export async function pageOfOffers<Row extends { seq: number }>(
  query: PageQuery,
  list: (query: PageQuery) => Promise<Page<Row>>,
  offer: (row: Row) => Promise<Collection | null>,
): Promise<Page<Collection>> {
  const items: Collection[] = [];
  let next_cursor = query.cursor ?? null;
  do {
    const page = await list({ cursor: next_cursor ?? undefined, limit: query.limit - items.length });
    for (const offered of await Promise.all(page.items.map(offer))) if (offered) items.push(offered);
    next_cursor = page.next_cursor;
  } while (next_cursor && items.length < query.limit);
  return { items, next_cursor };
}

type CollectionQuery = PageQuery & { reference?: string };

const pageOfOne = (offered: Collection | null): Page<Collection> => ({
  items: offered ? [offered] : [],
  next_cursor: null,
});

@Injectable()
export class CollectionService {
  private readonly forms = new LRUCache<string, Form, () => Promise<Form>>({
    max: 8,
    ...CACHE_LIFETIME,
    ignoreFetchAbort: true,
    fetchMethod: (_id, _stale, { context }) => context(),
  });

  constructor(
    private readonly datasets: DatasetRepository,
    private readonly runs: RunRepository,
    private readonly items: ItemRepository,
    private readonly tasks: LabellingTaskRepository,
    private readonly scenes: SceneService,
  ) {}

  async listDatasets({ project }: Principal, { reference, ...query }: CollectionQuery): Promise<Page<Collection>> {
    if (reference) return pageOfOne(await this.findDataset(project.id, reference));
    return pageOfOffers(
      query,
      (page) => this.datasets.list(project.id, page),
      async (dataset) => ((await this.findLabelled(dataset)).id === dataset.id ? this.openDataset(dataset) : null),
    );
  }

  async listRuns({ project }: Principal, { reference, ...query }: CollectionQuery): Promise<Page<Collection>> {
    if (reference) return pageOfOne(await this.openRun(await this.runs.get(project.id, reference)));
    return pageOfOffers(
      query,
      (page) => this.runs.list(project.id, page, {}),
      (run) => this.openRun(run),
    );
  }

  async dataset({ project }: Principal, name: string): Promise<OpenCollection> {
    const collection = await this.findDataset(project.id, name);
    if (!collection) throw new NotFoundError(`There is no dataset "${name}" with anything to label.`);
    return collection;
  }

  async run({ project }: Principal, id: string): Promise<OpenCollection<LabelledTrial>> {
    const collection = await this.openRun(await this.runs.get(project.id, id));
    if (!collection) throw new NotFoundError(`Run ${id} has no replays to label.`);
    return collection;
  }

  /** Some of a run's replays, by their positions as tasks. */
  async replays(
    { id, dataset, plan }: RunRow,
    after: number,
    limit: number,
    only?: number[],
  ): Promise<{ position: number; row: LabelledTrial }[]> {
    const rows = await this.tasks.replays(id, after, limit, only);
    return Promise.all(
      rows.map(async ({ position, item, replay }) => ({
        position,
        row: { ...(await this.scenes.at(dataset, item, plan.settings)), replay, key: nameReplay(id, position) },
      })),
    );
  }

  private async findDataset(projectId: string, name: string): Promise<OpenCollection | null> {
    const dataset = await this.datasets.find(projectId, name);
    return dataset && this.openDataset(await this.findLabelled(dataset));
  }

  /** The version that takes the votes for this one: its source if it is frozen, or the last that lessons were added in. */
  private async findLabelled(dataset: DatasetRow): Promise<DatasetRow> {
    let labelled = (await this.findSourceDataset(dataset)) ?? dataset;
    for (let next; (next = await this.datasets.findExtension(labelled));) labelled = next;
    return labelled;
  }

  /** The version that a frozen one was made from. Votes stay there, so labelling goes on after a freeze. */
  private async findSourceDataset({ project_id, name, version, built }: DatasetRow): Promise<DatasetRow | null> {
    const from = FrozenFrom.safeParse(built.provenance['labelled_from']).data;
    const source = from && from.version < version && (await this.datasets.find(project_id, `${name}@${from.version}`));
    return source && source.built.content_hash === from.content_hash ? source : null;
  }

  private async openDataset(dataset: DatasetRow): Promise<OpenCollection | null> {
    const { id, name, version, created_at } = dataset;
    const method = benchmarkNamed(dataset.benchmark).labelling?.datasets;
    if (!method) return null;
    const tasks = method.attachment ? await this.tasks.countRows(id, method.attachment) : dataset.items;
    if (tasks === 0) return null;
    return {
      reference: `${name}@${version}`,
      dataset: name,
      kind: method.kind,
      tasks,
      created_at: created_at.toISOString(),
      owner: { type: 'dataset', id },
      // Only an erasure changes the number of tasks.
      form: () => this.forms.forceFetch(`${id} ${tasks}`, { context: () => method.form(this.items.open(dataset)) }),
      rows: (after, limit) => this.tasks.rows(id, method.attachment, after, limit),
    };
  }

  private async openRun(run: RunRow): Promise<OpenCollection<LabelledTrial> | null> {
    const method = benchmarkNamed(run.plan.benchmark).labelling?.replays;
    // The shuffled order is fixed only once every trial is planned.
    const tasks = method && run.has_trials ? await this.tasks.countReplays(run.id) : 0;
    if (!method || tasks === 0) return null;
    return {
      reference: run.id,
      dataset: run.dataset.name,
      kind: method.kind,
      tasks,
      created_at: run.created_at.toISOString(),
      owner: { type: 'run', id: run.id },
      form: () => Promise.resolve(method.form),
      rows: (after, limit) => this.replays(run, after, limit),
    };
  }
}
