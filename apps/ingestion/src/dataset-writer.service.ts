import { Injectable } from '@nestjs/common';
import type { Building } from '@tutorgauge/domain';
import { DatasetRepository, ItemRepository, type DatasetRow } from '@tutorgauge/store';

@Injectable()
export class DatasetWriterService {
  constructor(
    private readonly datasets: DatasetRepository,
    private readonly items: ItemRepository,
  ) {}

  /** Stores a dataset as it is built. Nobody sees it until it is whole, and a failed one leaves nothing. */
  async save(
    draft: Parameters<DatasetRepository['begin']>[0],
    building: Building,
    signal?: AbortSignal,
  ): Promise<DatasetRow> {
    const id = await this.datasets.begin(draft);
    try {
      const writer = this.items.writer(id);
      const counts = new Map<string, number>();
      for (let next = await building.next(); ; next = await building.next()) {
        signal?.throwIfAborted();
        if (next.done) {
          await writer.flush();
          return await this.datasets.publish(id, Object.fromEntries(counts), next.value);
        }
        if ('label' in next.value) counts.set(next.value.label, (counts.get(next.value.label) ?? 0) + 1);
        await writer.add(next.value);
      }
    } catch (error) {
      await this.datasets.discard(id);
      throw error;
    }
  }
}
