import { Module } from '@nestjs/common';
import { repositories, type Service } from '@tutorgauge/service';
import {
  CallRepository,
  DismissalRepository,
  EventRepository,
  ItemRepository,
  RunLifecycle,
  RunRepository,
  SampleRepository,
  TaggedTrialRepository,
  TrialRepository,
  VoteRepository,
} from '@tutorgauge/store';
import { RuntimeModule } from '@tutorgauge/runtime';
import { AnalysisController } from './analysis.controller';
import { CellService } from './cell.service';
import { ComparisonService } from './comparison.service';
import { CorrectionService } from './correction.service';
import { BaselineService } from './gate/baseline.service';
import { CorrectedGateService } from './gate/corrected.service';
import { GateService } from './gate/gate.service';
import { MissService } from './gate/miss.service';
import { MetricsController } from './metrics.controller';
import { LeaderboardService } from './leaderboard.service';
import { SummaryService } from './summary.service';
import { TrendService } from './trend.service';

@Module({
  imports: [
    RuntimeModule,
    ...repositories(
      CallRepository,
      DismissalRepository,
      EventRepository,
      ItemRepository,
      RunLifecycle,
      RunRepository,
      SampleRepository,
      TaggedTrialRepository,
      TrialRepository,
      VoteRepository,
    ),
  ],
  controllers: [AnalysisController, MetricsController],
  providers: [
    BaselineService,
    CellService,
    ComparisonService,
    CorrectedGateService,
    CorrectionService,
    GateService,
    LeaderboardService,
    MissService,
    SummaryService,
    TrendService,
  ],
})
class MetricsModule {}

export const metrics: Service = { name: 'metrics', module: MetricsModule };
