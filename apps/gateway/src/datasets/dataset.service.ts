import { Injectable } from '@nestjs/common';
import { findBundled } from '@tutorgauge/benchmarks';
import { Bus } from '@tutorgauge/bus';
import { UnavailableError } from '@tutorgauge/domain';
import { DatasetRepository, type DatasetRow } from '@tutorgauge/store';
import type { Principal } from '../access/auth.service';

@Injectable()
export class DatasetService {
  /** The ids of the bundled datasets that ingestion has found up to date since this process started. */
  private readonly current = new Set<string>();

  constructor(
    private readonly datasets: DatasetRepository,
    private readonly bus: Bus,
  ) {}

  /** A stored dataset. Ingestion stores a bundled one on first use, and again when an upgrade has changed it. */
  async get({ project }: Principal, reference: string): Promise<DatasetRow> {
    if (!findBundled(reference)) return this.datasets.get(project.id, reference);
    const stored = await this.datasets.find(project.id, reference);
    if (stored && this.current.has(stored.id)) return stored;
    try {
      const { dataset_id } = await this.bus.ask('ingestion.bundled', { project_id: project.id, name: reference });
      this.current.add(dataset_id);
      return await this.datasets.byId(dataset_id);
    } catch (error) {
      if (!(error instanceof UnavailableError)) throw error;
      if (stored) return stored;
      throw new UnavailableError(`"${reference}" is stored on its first use in a project. ${error.message}`);
    }
  }
}
