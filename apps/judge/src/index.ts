import { Module } from '@nestjs/common';
import { repositories, type Service } from '@tutorgauge/service';
import {
  BatchRepository,
  CallRepository,
  ExplanationRepository,
  RunLifecycle,
  RunRepository,
  UploadRepository,
} from '@tutorgauge/store';
import { RuntimeModule } from '@tutorgauge/runtime';
import { BatchController } from './batch.controller';
import { CalibrationController } from './calibration.controller';
import { ExplanationController } from './explanation.controller';
import { JudgeController } from './judge.controller';

@Module({
  imports: [
    RuntimeModule,
    ...repositories(
      BatchRepository,
      CallRepository,
      ExplanationRepository,
      RunLifecycle,
      RunRepository,
      UploadRepository,
    ),
  ],
  controllers: [JudgeController, BatchController, CalibrationController, ExplanationController],
})
class JudgeModule {}

export const judge: Service = { name: 'judge', module: JudgeModule };
