import { Module } from '@nestjs/common';
import { repositories, type Service } from '@tutorgauge/service';
import {
  BlockRepository,
  CallRepository,
  DatasetRepository,
  DeletionRepository,
  DismissalRepository,
  ExplanationRepository,
  ItemRepository,
  JobRepository,
  KeyRepository,
  PersonRepository,
  PreviewRepository,
  ProjectRepository,
  RunLifecycle,
  RunRepository,
  SampleRepository,
  LabellingTaskRepository,
  TaggedTrialRepository,
  TrialQueue,
  TrialRepository,
  UploadRepository,
  VoteRepository,
  WebhookRepository,
} from '@tutorgauge/store';
import { RuntimeModule } from '@tutorgauge/runtime';
import { AccessModule } from './access/access.module';
import { GatewayOptions } from './access/auth.service';
import { AnalysisController } from './analysis/analysis.controller';
import { ExplanationService } from './analysis/explanation.service';
import { FlatExportService } from './analysis/flat-export.service';
import { DatasetService } from './datasets/dataset.service';
import { DatasetsController } from './datasets/datasets.controller';
import { ExcerptService } from './datasets/excerpt.service';
import { ComparisonController } from './decisions/comparison.controller';
import { DecisionsController } from './decisions/decisions.controller';
import { GateController } from './decisions/gate.controller';
import { HttpModule } from './http/http.module';
import { installMiddleware } from './http/middleware';
import { JobService } from './jobs/job.service';
import { JobsController } from './jobs/jobs.controller';
import { CollectionService } from './labelling/collection.service';
import { DatasetLabellingController } from './labelling/dataset-labelling.controller';
import { RunLabellingController } from './labelling/run-labelling.controller';
import { SampleLabellingController } from './labelling/sample-labelling.controller';
import { SampleService } from './labelling/sample.service';
import { VoteService } from './labelling/vote.service';
import { ModelService } from './planning/model.service';
import { ModelsController } from './planning/models.controller';
import { PreviewsController } from './previews/previews.controller';
import { DeletionsController } from './projects/deletions.controller';
import { ErasuresController } from './projects/erasures.controller';
import { KeysController } from './projects/keys.controller';
import { ProjectService } from './projects/project.service';
import { ProjectsController } from './projects/projects.controller';
import { Report } from './report/report';
import { EstimateService } from './runs/estimate.service';
import { ProgressFeed } from './runs/progress-feed';
import { ResultsController } from './runs/results.controller';
import { ExportService } from './runs/export.service';
import { RunService } from './runs/run.service';
import { RunViews } from './runs/run-views';
import { RunsController } from './runs/runs.controller';
import { TrialViews } from './runs/trial-views';
import { WebhookService } from './webhooks/webhook.service';

export { GatewayOptions };
export { openApiDocument } from './http/openapi';
export { KeyCommand, manageKeys } from './access/manage-keys';

@Module({
  imports: [
    RuntimeModule,
    ...repositories(
      BlockRepository,
      CallRepository,
      DatasetRepository,
      DeletionRepository,
      DismissalRepository,
      ExplanationRepository,
      ItemRepository,
      JobRepository,
      KeyRepository,
      PersonRepository,
      PreviewRepository,
      ProjectRepository,
      RunLifecycle,
      RunRepository,
      SampleRepository,
      LabellingTaskRepository,
      TaggedTrialRepository,
      TrialQueue,
      TrialRepository,
      UploadRepository,
      VoteRepository,
      WebhookRepository,
    ),
  ],
  controllers: [
    AnalysisController,
    DatasetLabellingController,
    DatasetsController,
    ComparisonController,
    DecisionsController,
    DeletionsController,
    ErasuresController,
    GateController,
    ModelsController,
    JobsController,
    KeysController,
    PreviewsController,
    ProjectsController,
    ResultsController,
    RunLabellingController,
    RunsController,
    SampleLabellingController,
  ],
  providers: [
    CollectionService,
    DatasetService,
    EstimateService,
    ExplanationService,
    FlatExportService,
    ExcerptService,
    JobService,
    ModelService,
    ProgressFeed,
    ProjectService,
    Report,
    ExportService,
    RunService,
    RunViews,
    SampleService,
    TrialViews,
    VoteService,
    WebhookService,
  ],
})
class GatewayModule {}

export function gateway(options: GatewayOptions): Service {
  const module = { module: GatewayModule, imports: [AccessModule.register(options), HttpModule] };
  return {
    name: 'gateway',
    module,
    prepare: installMiddleware,
    started: (app, url) => Promise.resolve(app.get(WebhookService).start(options.consoleUrl ?? url)),
  };
}
