import { Injectable } from '@nestjs/common';
import { benchmarkNamed } from '@tutorgauge/benchmarks';
import { NotFoundError, type Scene, type Settings } from '@tutorgauge/domain';
import { ItemRepository, type DatasetRow } from '@tutorgauge/store';
import { LRUCache } from 'lru-cache';

/** Items as their task meets them. */
@Injectable()
export class SceneService {
  private readonly shares = new LRUCache<string, Promise<unknown>>({ max: 8 });

  constructor(private readonly items: ItemRepository) {}

  /** What the dataset's items have in common. */
  shared(dataset: DatasetRow): Promise<unknown> {
    let shared = this.shares.get(dataset.id);
    if (!shared) {
      shared = benchmarkNamed(dataset.benchmark).task.share?.(this.items.open(dataset)) ?? Promise.resolve(null);
      this.shares.set(dataset.id, shared);
      shared.catch(() => this.shares.delete(dataset.id));
    }
    return shared;
  }

  async at(dataset: DatasetRow, position: number, settings: Settings): Promise<Scene> {
    // This process may still have it cached.
    if (dataset.erased_items.some((erased) => erased.position === position))
      throw new NotFoundError(`Item ${position} was erased on request.`);
    const [{ item }, shared] = await Promise.all([this.items.get(dataset.id, position), this.shared(dataset)]);
    return { item, shared, settings };
  }
}
