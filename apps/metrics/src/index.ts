import { Module } from '@nestjs/common';
import type { Service } from '@tutorgauge/service';
import { RuntimeModule } from '@tutorgauge/runtime';
import { CellService } from './cell.service';
import { ComparisonService } from './comparison.service';
import { GateService } from './gate.service';
import { MetricsController } from './metrics.controller';
import { LeaderboardService } from './leaderboard.service';
import { SummaryService } from './summary.service';

@Module({
  imports: [RuntimeModule],
  controllers: [MetricsController],
  providers: [CellService, ComparisonService, GateService, LeaderboardService, SummaryService],
})
class MetricsModule {}

export const metrics: Service = { name: 'metrics', module: MetricsModule };
