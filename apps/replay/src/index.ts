import { Module } from '@nestjs/common';
import type { Service } from '@tutorgauge/service';
import { RuntimeModule } from '@tutorgauge/runtime';
import { LatencyController } from './latency.controller';
import { PlanController } from './plan.controller';
import { Sweeper } from './sweeper';
import { TutorController } from './tutor.controller';

@Module({
  imports: [RuntimeModule],
  controllers: [PlanController, TutorController, LatencyController],
  providers: [Sweeper],
})
class ReplayModule {}

export const replay: Service = { name: 'replay', module: ReplayModule };
