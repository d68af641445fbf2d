import { Module } from '@nestjs/common';
import type { Service } from '@tutorgauge/service';
import { RuntimeModule } from '@tutorgauge/runtime';
import { StudentController } from './student.controller';

@Module({ imports: [RuntimeModule], controllers: [StudentController] })
class StudentModule {}

export const student: Service = { name: 'student', module: StudentModule };
