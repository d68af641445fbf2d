import { Module } from '@nestjs/common';
import { repositories, type Service } from '@tutorgauge/service';
import { BatchRepository, CallRepository, RunLifecycle, RunRepository, UploadRepository } from '@tutorgauge/store';
import { RuntimeModule } from '@tutorgauge/runtime';
import { BatchController } from './batch.controller';
import { CalibrationController } from './calibration.controller';
import { JudgeController } from './judge.controller';

@Module({
  imports: [
    RuntimeModule,
    ...repositories(BatchRepository, CallRepository, RunLifecycle, RunRepository, UploadRepository),
  ],
  controllers: [JudgeController, BatchController, CalibrationController],
})
class JudgeModule {}

export const judge: Service = { name: 'judge', module: JudgeModule };
