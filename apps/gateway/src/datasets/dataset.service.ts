import { Injectable } from '@nestjs/common';
import { benchmarkBundling } from '@tutorgauge/benchmarks';
import { DatasetRepository, type DatasetRow } from '@tutorgauge/store';
import { DatasetStore } from '@tutorgauge/runtime';
import type { Principal } from '../access/auth.service';

@Injectable()
export class DatasetService {
  /** The bundled datasets that this process has stored, as `PROJECT NAME`. */
  private readonly current = new Set<string>();

  constructor(
    private readonly datasets: DatasetRepository,
    private readonly store: DatasetStore,
  ) {}

  /** A stored dataset. A bundled one is stored on first use, and as a new version when an upgrade has changed it. */
  async get({ project }: Principal, reference: string): Promise<DatasetRow> {
    const benchmark = benchmarkBundling(reference);
    if (!benchmark) return this.datasets.get(project.id, reference);
    const key = `${project.id} ${reference}`;
    const stored = this.current.has(key) && (await this.datasets.find(project.id, reference));
    if (stored) return stored;
    const draft = { project_id: project.id, name: reference, benchmark: benchmark.name };
    const dataset = await this.store.save(draft, benchmark.datasets.bundled[reference]!());
    this.current.add(key);
    return dataset;
  }
}
