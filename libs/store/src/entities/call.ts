import type { Answer, CallRole, Usage } from '@tutorgauge/domain';
import { Column, Entity, Index, PrimaryColumn, Unique } from 'typeorm';
import { BelongsTo, InsertedAt, Nullable } from './columns';
import { Leased } from './leased';

/**
 * A call belongs to a trial or to a job, so the table has a unique index for each and no primary key. TypeORM needs
 * one, so it is told of the columns that tell calls apart, and to leave the table's definition alone.
 */
@Entity('call', { synchronize: false })
export class CallRow {
  @Column('text', { primary: true, nullable: true }) trial_id!: string | null;
  @Column('text', { primary: true, nullable: true }) job_id!: string | null;
  @PrimaryColumn('text') step!: string;
  @PrimaryColumn('integer') attempt!: number;
  @Column('text') role!: CallRole;
  @Column('text') model!: string;
  @Column('json') answer!: Omit<Answer, 'usage'> & { usage: Partial<Usage> | null };
  @Nullable('float8') cost_usd!: number | null;
}

@Entity('batch_request')
@Unique(['trial_id', 'step', 'attempt'])
@Index(['run_id'])
export class BatchRequestRow extends Leased {
  @PrimaryColumn('text') id!: string;
  /** Null once the trial is erased. The row then has no prompt, and stays only for its answer to be billed. */
  @Nullable('text') @BelongsTo('trial') trial_id!: string | null;
  /** The erased trial's. */
  @Nullable('integer') cell!: number | null;
  @Column('text') @BelongsTo('run') run_id!: string;
  @Column('text') project_id!: string;
  @Column('text') step!: string;
  @Column('integer') attempt!: number;
  @Column('json') prompt!: object;
  @Column('float8') reserved_usd!: number;
  /** The provider's id of the batch that it is in. */
  @Nullable('text') batch_id!: string | null;
  /** How many batches it has been in. */
  @Column('integer', { default: 0 }) sent!: number;
  /** The key of a batch that is on its way. Until its id is known, the provider may or may not have it. */
  @Nullable('text') sending!: string | null;
  @Nullable('timestamptz') sending_at!: Date | null;
  @InsertedAt() created_at!: Date;
}
