import { Module } from '@nestjs/common';
import { CallService } from './call.service';
import { DatasetStore } from './dataset-store';
import { JobWorker } from './job-worker';
import { SceneService } from './scene.service';
import { TrialWorker } from './trial-worker';
import { ReplayService } from './replay.service';

const providers = [CallService, DatasetStore, JobWorker, SceneService, TrialWorker, ReplayService];

@Module({ providers, exports: providers })
export class RuntimeModule {}
