import { Injectable } from '@nestjs/common';
import { benchmarkNamed } from '@tutorgauge/benchmarks';
import { takeExcerpt } from '@tutorgauge/domain';
import { SceneService } from '@tutorgauge/runtime';
import type { DatasetRow } from '@tutorgauge/store';

@Injectable()
export class ExcerptService {
  constructor(private readonly scenes: SceneService) {}

  /** Gives each row of a list the first words of its item. */
  add<Row>(dataset: DatasetRow, rows: Row[], getItem: (row: Row) => number): Promise<(Row & { excerpt: string })[]> {
    const { task } = benchmarkNamed(dataset.benchmark);
    const settings = task.settings.resolve({});
    return Promise.all(
      rows.map(async (row) => {
        const scene = await this.scenes.at(dataset, getItem(row), settings);
        return { ...row, excerpt: takeExcerpt(task.conversation(scene, null)) };
      }),
    );
  }
}
