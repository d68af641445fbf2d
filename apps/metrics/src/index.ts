import { Module } from '@nestjs/common';
import { repositories, type Service } from '@tutorgauge/service';
import { CallRepository, ItemRepository, RunLifecycle, RunRepository, TrialRepository } from '@tutorgauge/store';
import { RuntimeModule } from '@tutorgauge/runtime';
import { CellService } from './cell.service';
import { ComparisonService } from './comparison.service';
import { GateService } from './gate.service';
import { MetricsController } from './metrics.controller';
import { LeaderboardService } from './leaderboard.service';
import { SummaryService } from './summary.service';

@Module({
  imports: [
    RuntimeModule,
    ...repositories(CallRepository, ItemRepository, RunLifecycle, RunRepository, TrialRepository),
  ],
  controllers: [MetricsController],
  providers: [CellService, ComparisonService, GateService, LeaderboardService, SummaryService],
})
class MetricsModule {}

export const metrics: Service = { name: 'metrics', module: MetricsModule };
