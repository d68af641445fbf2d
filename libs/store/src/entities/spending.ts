import type { CallRole } from '@tutorgauge/domain';
import { Column, Entity, Index, PrimaryColumn } from 'typeorm';
import { BelongsTo } from './columns';
import { Leased } from './leased';

/** It outlives its run or job, so that deleting one does not lower a month's bill. */
@Entity('spending')
@Index(['project_id', 'month'])
export class SpendingRow {
  /** The run or the job. */
  @PrimaryColumn('text') account_id!: string;
  @PrimaryColumn('integer') cell!: number;
  @PrimaryColumn('text') role!: CallRole;
  @PrimaryColumn('text') model!: string;
  @PrimaryColumn('text') month!: string;
  /** Each worker adds to rows of its own, so that workers never wait for each other. */
  @PrimaryColumn('text') worker_id!: string;
  @Column('text') project_id!: string;
  @Column('integer') calls!: number;
  /** How many of the calls have no known cost. */
  @Column('integer') unpriced!: number;
  @Column('float8') input_uncached!: number;
  @Column('float8') cache_read!: number;
  @Column('float8') cache_write!: number;
  @Column('float8') output!: number;
  @Column('float8') reasoning!: number;
  @Column('float8') cost_usd!: number;
  /** Without the worst case that `cost_usd` counts for each unpriced call. */
  @Column('float8', { default: 0 }) known_usd!: number;
  /** The number of its worker's latest write to it, so that a write which is repeated adds nothing. */
  @Column('bigint', { default: 0 }) last_write!: string;
}

@Entity('reservation')
export class ReservationRow extends Leased {
  @PrimaryColumn('text') id!: string;
  @Column('text') @BelongsTo('project') project_id!: string;
  @Column('text') account_id!: string;
  @Column('float8') usd!: number;
}
