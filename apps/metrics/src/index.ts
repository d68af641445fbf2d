import { Module } from '@nestjs/common';
import type { Service } from '@tutorgauge/service';
import { WorkModule } from '@tutorgauge/work';
import { Cells } from './cells';
import { Comparer } from './comparer';
import { Gatekeeper } from './gatekeeper';
import { MetricsController } from './metrics.controller';
import { Ranker } from './ranker';
import { Summariser } from './summariser';

@Module({
  imports: [WorkModule],
  controllers: [MetricsController],
  providers: [Cells, Comparer, Gatekeeper, Ranker, Summariser],
})
class MetricsModule {}

export const metrics: Service = { name: 'metrics', module: MetricsModule };
