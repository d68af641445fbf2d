import { Column, Entity, Index, PrimaryColumn } from 'typeorm';
import { BelongsTo, Nullable } from './columns';

/** The pattern that an explanation's job put a trial in. */
@Entity('pattern_assignment')
@Index(['trial_id'])
export class PatternAssignmentRow {
  @PrimaryColumn('text') @BelongsTo('job') job_id!: string;
  @PrimaryColumn('text') @BelongsTo('trial') trial_id!: string;
  @Column('integer') position!: number;
  @Nullable('integer') pattern!: number | null;
  @Nullable('text') quotation!: string | null;
  @Nullable('integer') turn!: number | null;
}
