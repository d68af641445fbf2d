import { Injectable } from '@nestjs/common';
import { findBundled } from '@tutorgauge/benchmarks';
import { NotFoundError } from '@tutorgauge/domain';
import { DatasetRepository } from '@tutorgauge/store';
import { DatasetWriterService } from './dataset-writer.service';

/** Stores the datasets that come with Tutorgauge. */
@Injectable()
export class BundledService {
  constructor(
    private readonly datasets: DatasetRepository,
    private readonly writer: DatasetWriterService,
  ) {}

  /** Makes a new version only if the project has none, or an upgrade has changed the content. Returns its id. */
  async store(project_id: string, name: string): Promise<string> {
    const bundled = findBundled(name);
    if (!bundled) throw new NotFoundError(`The ingestion service has no bundled dataset "${name}". Upgrade it.`);
    // Teachers' votes, frozen into a later version, must not be replaced by the bundled labels.
    const latest = await this.datasets.find(project_id, name);
    if (latest?.built.provenance['labelled_from']) return latest.id;
    const draft = { project_id, name, benchmark: bundled.benchmark.name };
    return (await this.writer.save(draft, bundled.build())).id;
  }
}
