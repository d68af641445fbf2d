import { Entity, PrimaryColumn } from 'typeorm';
import { InsertedAt } from './columns';

@Entity('worker')
export class WorkerRow {
  @PrimaryColumn('text') id!: string;
  /** The time of its last heartbeat. */
  @InsertedAt() seen_at!: Date;
}
