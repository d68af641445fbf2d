import { Module } from '@nestjs/common';
import type { Service } from '@tutorgauge/service';
import { WorkModule } from '@tutorgauge/work';
import { StudentController } from './student.controller';

@Module({ imports: [WorkModule], controllers: [StudentController] })
class StudentModule {}

export const student: Service = { name: 'student', module: StudentModule };
