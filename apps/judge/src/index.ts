import { Module } from '@nestjs/common';
import type { Service } from '@tutorgauge/service';
import { WorkModule } from '@tutorgauge/work';
import { BatchController } from './batch.controller';
import { CalibrationController } from './calibration.controller';
import { JudgeController } from './judge.controller';

@Module({ imports: [WorkModule], controllers: [JudgeController, BatchController, CalibrationController] })
class JudgeModule {}

export const judge: Service = { name: 'judge', module: JudgeModule };
