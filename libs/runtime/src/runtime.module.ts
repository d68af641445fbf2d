import { Module } from '@nestjs/common';
import { repositories } from '@tutorgauge/service';
import {
  BatchRepository,
  CallRepository,
  ItemRepository,
  JobRepository,
  LeaseRepository,
  ReservationRepository,
  RunLifecycle,
  RunRepository,
  TrialQueue,
  TrialRepository,
  UploadRepository,
} from '@tutorgauge/store';
import { CallService } from './call.service';
import { CancellationService } from './cancellation.service';
import { DeletionService } from './deletion.service';
import { JobWorker } from './job-worker';
import { MissedTrialService } from './missed-trial.service';
import { OutageService } from './outage.service';
import { LeaseService } from './lease.service';
import { SceneService } from './scene.service';
import { TrialWorker } from './trial-worker';
import { ReplayService } from './replay.service';
import { ValidityService } from './validity.service';

const providers = [
  CallService,
  CancellationService,
  DeletionService,
  JobWorker,
  MissedTrialService,
  OutageService,
  LeaseService,
  SceneService,
  TrialWorker,
  ReplayService,
  ValidityService,
];

@Module({
  imports: repositories(
    BatchRepository,
    CallRepository,
    ItemRepository,
    JobRepository,
    LeaseRepository,
    ReservationRepository,
    RunLifecycle,
    RunRepository,
    TrialQueue,
    TrialRepository,
    UploadRepository,
  ),
  providers,
  exports: providers,
})
export class RuntimeModule {}
