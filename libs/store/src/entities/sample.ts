import { Column, Entity, PrimaryColumn, Unique } from 'typeorm';
import { BelongsTo } from './columns';

/** A trial that was drawn at random for teachers to label. */
@Entity('sampled_trial')
@Unique(['trial_id'])
export class SampledTrialRow {
  @PrimaryColumn('text') run_id!: string;
  /** Its place in the order of drawing, which says nothing of its cell. */
  @PrimaryColumn('integer') position!: number;
  @Column('text') @BelongsTo('trial') trial_id!: string;
}
