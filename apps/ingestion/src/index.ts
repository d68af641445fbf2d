import { Module } from '@nestjs/common';
import { repositories, type Service } from '@tutorgauge/service';
import {
  BlockRepository,
  DatasetRepository,
  DismissalRepository,
  ErasureRepository,
  EventRepository,
  IdempotencyRepository,
  ItemRepository,
  JobRepository,
  PreviewRepository,
  ProjectRepository,
  RetentionRepository,
  SessionRepository,
  RunLifecycle,
  RunRepository,
  TrialRepository,
  UploadRepository,
  WebhookRepository,
  VoteRepository,
} from '@tutorgauge/store';
import { RuntimeModule } from '@tutorgauge/runtime';
import { BuildService } from './build.service';
import { BundledService } from './bundled.service';
import { DatasetWriterService } from './dataset-writer.service';
import { ErasureSearchService } from './erasure-search.service';
import { ErasureService } from './erasure.service';
import { IngestionController } from './ingestion.controller';
import { NameModelService } from './name-model.service';
import { PreviewService } from './preview.service';
import { ImportService } from './import.service';
import { MissesService } from './misses.service';
import { RetentionService } from './retention.service';

@Module({
  imports: [
    RuntimeModule,
    ...repositories(
      BlockRepository,
      DatasetRepository,
      DismissalRepository,
      ErasureRepository,
      EventRepository,
      IdempotencyRepository,
      ItemRepository,
      JobRepository,
      PreviewRepository,
      ProjectRepository,
      RetentionRepository,
      SessionRepository,
      RunLifecycle,
      RunRepository,
      TrialRepository,
      UploadRepository,
      WebhookRepository,
      VoteRepository,
    ),
  ],
  controllers: [IngestionController],
  providers: [
    BuildService,
    BundledService,
    DatasetWriterService,
    ErasureSearchService,
    ErasureService,
    ImportService,
    MissesService,
    NameModelService,
    PreviewService,
    RetentionService,
  ],
})
class IngestionModule {}

export const ingestion: Service = {
  name: 'ingestion',
  module: IngestionModule,
  // Retention may need the judges to recall a batch, so it cannot start with the module.
  async started(app) {
    await app.get(RetentionService).start();
    await app.get(ErasureService).finishInterrupted();
  },
};
