import { Controller } from '@nestjs/common';
import { DatasetRepository, DeletionRepository, RunRepository } from '@tutorgauge/store';
import { Input, Operation, type RouteInput, type RouteOutput } from '../http/operation';

/** Shows an admin what would go with a dataset or a run. */
@Controller()
export class DeletionsController {
  constructor(
    private readonly datasets: DatasetRepository,
    private readonly runs: RunRepository,
    private readonly deletions: DeletionRepository,
  ) {}

  @Operation()
  async previewDatasetDeletion(
    @Input() { principal, name }: RouteInput<'previewDatasetDeletion'>,
  ): RouteOutput<'previewDatasetDeletion'> {
    return this.deletions.ofDatasets(await this.datasets.versionIds(principal.project.id, name));
  }

  @Operation()
  async previewRunDeletion(
    @Input() { principal, id }: RouteInput<'previewRunDeletion'>,
  ): RouteOutput<'previewRunDeletion'> {
    return this.deletions.ofRun(await this.runs.get(principal.project.id, id));
  }
}
