import { Module } from '@nestjs/common';
import { repositories, type Service } from '@tutorgauge/service';
import {
  BatchRepository,
  DatasetRepository,
  DismissalRepository,
  ItemRepository,
  JobRepository,
  LeaseRepository,
  RunLifecycle,
  RunRepository,
  TrialQueue,
  TrialRepository,
} from '@tutorgauge/store';
import { RuntimeModule } from '@tutorgauge/runtime';
import { LatencyController } from './latency.controller';
import { PlanController } from './plan.controller';
import { Sweeper } from './sweeper';
import { TutorController } from './tutor.controller';

@Module({
  imports: [
    RuntimeModule,
    ...repositories(
      BatchRepository,
      DatasetRepository,
      DismissalRepository,
      ItemRepository,
      JobRepository,
      LeaseRepository,
      RunLifecycle,
      RunRepository,
      TrialQueue,
      TrialRepository,
    ),
  ],
  controllers: [PlanController, TutorController, LatencyController],
  providers: [Sweeper],
})
class ReplayModule {}

export const replay: Service = { name: 'replay', module: ReplayModule };
