import { Module } from '@nestjs/common';
import type { Service } from '@tutorgauge/service';
import { WorkModule } from '@tutorgauge/work';
import { DatasetBuilder } from './dataset-builder';
import { IngestionController } from './ingestion.controller';
import { Previewer } from './previewer';
import { RunImporter } from './run-importer';

@Module({
  imports: [WorkModule],
  controllers: [IngestionController],
  providers: [DatasetBuilder, Previewer, RunImporter],
})
class IngestionModule {}

export const ingestion: Service = { name: 'ingestion', module: IngestionModule };
