import { Module } from '@nestjs/common';
import type { Service } from '@tutorgauge/service';
import { RuntimeModule } from '@tutorgauge/runtime';
import { BatchController } from './batch.controller';
import { CalibrationController } from './calibration.controller';
import { JudgeController } from './judge.controller';

@Module({ imports: [RuntimeModule], controllers: [JudgeController, BatchController, CalibrationController] })
class JudgeModule {}

export const judge: Service = { name: 'judge', module: JudgeModule };
