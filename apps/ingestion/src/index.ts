import { Module } from '@nestjs/common';
import type { Service } from '@tutorgauge/service';
import { RuntimeModule } from '@tutorgauge/runtime';
import { BuildService } from './build.service';
import { IngestionController } from './ingestion.controller';
import { PreviewService } from './preview.service';
import { ImportService } from './import.service';

@Module({
  imports: [RuntimeModule],
  controllers: [IngestionController],
  providers: [BuildService, PreviewService, ImportService],
})
class IngestionModule {}

export const ingestion: Service = { name: 'ingestion', module: IngestionModule };
