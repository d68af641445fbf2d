import { Module } from '@nestjs/common';
import { Caller } from './caller';
import { DatasetStore } from './dataset-store';
import { JobWorker } from './job-worker';
import { Scenes } from './scenes';
import { TrialWorker } from './trial-worker';
import { TurnTaker } from './turn-taker';

const providers = [Caller, DatasetStore, JobWorker, Scenes, TrialWorker, TurnTaker];

@Module({ providers, exports: providers })
export class WorkModule {}
