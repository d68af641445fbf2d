import { Injectable } from '@nestjs/common';
import { benchmarkNamed } from '@tutorgauge/benchmarks';
import type { Scene, Settings } from '@tutorgauge/domain';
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
    const [{ item }, shared] = await Promise.all([this.items.get(dataset.id, position), this.shared(dataset)]);
    return { item, shared, settings };
  }
}
