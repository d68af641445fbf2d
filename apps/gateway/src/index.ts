import { Module } from '@nestjs/common';
import { APP_FILTER, APP_INTERCEPTOR } from '@nestjs/core';
import type { Service } from '@tutorgauge/service';
import { WorkModule } from '@tutorgauge/work';
import { Doorkeeper, GatewayOptions } from './access/doorkeeper';
import { KeysController } from './access/keys.controller';
import { DatasetFinder } from './datasets/dataset-finder';
import { DatasetsController } from './datasets/datasets.controller';
import { DecisionsController } from './decisions/decisions.controller';
import { installMiddleware } from './http/middleware';
import { OperationInterceptor } from './http/operation.interceptor';
import { ProblemFilter } from './http/problem.filter';
import { Jobs } from './jobs/jobs';
import { JobsController } from './jobs/jobs.controller';
import { Collections } from './labelling/collections';
import { DatasetLabellingController } from './labelling/dataset-labelling.controller';
import { RunLabellingController } from './labelling/run-labelling.controller';
import { Voting } from './labelling/voting';
import { ModelChoice } from './planning/model-choice';
import { Planner } from './planning/planner';
import { PreviewsController } from './previews/previews.controller';
import { Housekeeper } from './projects/housekeeper';
import { ProjectsController } from './projects/projects.controller';
import { Report } from './report/report';
import { BatchRecall } from './runs/batch-recall';
import { DryRunner } from './runs/dry-runner';
import { ProgressFeed } from './runs/progress-feed';
import { ResultsController } from './runs/results.controller';
import { RunExporter } from './runs/run-exporter';
import { RunStarter } from './runs/run-starter';
import { RunViews } from './runs/run-views';
import { RunsController } from './runs/runs.controller';
import { TrialViews } from './runs/trial-views';

export { GatewayOptions };
export { openApiDocument } from './http/openapi';
export { KeyCommand, manageKeys } from './access/manage-keys';

@Module({
  imports: [WorkModule],
  controllers: [
    DatasetLabellingController,
    DatasetsController,
    DecisionsController,
    JobsController,
    KeysController,
    PreviewsController,
    ProjectsController,
    ResultsController,
    RunLabellingController,
    RunsController,
  ],
  providers: [
    { provide: APP_FILTER, useClass: ProblemFilter },
    { provide: APP_INTERCEPTOR, useClass: OperationInterceptor },
    Collections,
    BatchRecall,
    DatasetFinder,
    Doorkeeper,
    DryRunner,
    Housekeeper,
    Jobs,
    ModelChoice,
    Planner,
    ProgressFeed,
    Report,
    RunExporter,
    RunStarter,
    RunViews,
    TrialViews,
    Voting,
  ],
})
class GatewayModule {}

export function gateway(options: GatewayOptions): Service {
  const module = { module: GatewayModule, providers: [{ provide: GatewayOptions, useValue: options }] };
  return { name: 'gateway', module, prepare: installMiddleware };
}
