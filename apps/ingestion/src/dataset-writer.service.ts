import { Injectable } from '@nestjs/common';
import type { Building } from '@tutorgauge/domain';
import { DatasetRepository, ItemRepository, Sealer, type DatasetRow } from '@tutorgauge/store';

@Injectable()
export class DatasetWriterService {
  constructor(
    private readonly datasets: DatasetRepository,
    private readonly items: ItemRepository,
    private readonly sealer: Sealer,
  ) {}

  /** Stores a dataset as it is built. Nobody sees it until it is whole, and a failed one leaves nothing. */
  async save(
    draft: Parameters<DatasetRepository['begin']>[0],
    building: Building,
    signal?: AbortSignal,
    base?: Parameters<DatasetRepository['publish']>[3],
  ): Promise<DatasetRow> {
    const id = await this.datasets.begin(draft);
    try {
      const writer = this.items.writer(id);
      const counts = new Map<string, number>();
      for (let next = await building.next(); ; next = await building.next()) {
        signal?.throwIfAborted();
        if (next.done) {
          await writer.flush();
          return await this.datasets.publish(id, Object.fromEntries(counts), next.value, base);
        }
        if ('attachment' in next.value) await writer.add(next.value);
        else {
          const { raw_id, ...entry } = next.value;
          counts.set(entry.label, (counts.get(entry.label) ?? 0) + 1);
          await writer.add({ ...entry, sealed_id: raw_id && this.sealer.sealJson(raw_id).toString('base64') });
        }
      }
    } catch (error) {
      await this.datasets.discard(id);
      throw error;
    }
  }
}
