import type { ErasedTrial, Failure, Marks, Plan, RunStatus, Stage, StoredVerdict, Summary } from '@tutorgauge/domain';
import { Column, Entity, Index, JoinColumn, ManyToOne, PrimaryColumn, Unique } from 'typeorm';
import { BelongsTo, InsertedAt, Nullable, Sequence } from './columns';
import { DatasetRow } from './dataset';
import { Leased } from './leased';

@Entity('run')
@Index(['project_id', 'identity'])
@Index(['project_id', 'seq'])
@Index(['dataset_id'])
@Index(['seq'], { where: `status = 'running'` })
export class RunRow {
  @PrimaryColumn('text') id!: string;
  @Sequence() seq!: number;
  @Column('text') @BelongsTo('project') project_id!: string;
  @Column('text') dataset_id!: string;
  @ManyToOne(() => DatasetRow, { eager: true, nullable: false, onDelete: 'CASCADE' })
  @JoinColumn({ name: 'dataset_id' })
  dataset!: DatasetRow;
  @Column('text') identity!: string;
  @Nullable('text') name!: string | null;
  @Column('jsonb', { default: {} }) tags!: Record<string, string>;
  @Column('json') plan!: Plan;
  @Column('boolean', { default: false }) has_trials!: boolean;
  @Column('integer') concurrency!: number;
  @Nullable('float8') budget_usd!: number | null;
  @Column('boolean', { default: false }) batch!: boolean;
  /** Once the provider's batch queue was full: how many requests to send at once, and not before when. */
  @Nullable('json') batch_backoff!: { size: number; waitMs: number; until: number } | null;
  @Column('text', { default: 'running' }) status!: RunStatus;
  @Nullable('text') reason!: string | null;
  @Nullable('text') trouble!: string | null;
  @Nullable('json') summary!: Summary | null;
  @Column('json', { default: [] }) erased_trials!: ErasedTrial[];
  /** Set on a finished run from an erasure until the metrics service has summarised it again. */
  @Column('boolean', { default: false }) summary_outdated!: boolean;
  @InsertedAt() created_at!: Date;
  @Nullable('timestamptz') finished_at!: Date | null;
}

@Entity('trial')
@Unique(['run_id', 'position'])
@Index(['run_id', 'stage', 'position'], { where: `stage <> 'scored'` })
export class TrialRow extends Leased {
  @PrimaryColumn('text') id!: string;
  @Column('text') @BelongsTo('run') run_id!: string;
  @Column('integer') position!: number;
  @Column('integer') cell!: number;
  @Column('integer') item!: number;
  @Column('integer') repeat!: number;
  @Column('text') stage!: Stage;
  /** How often the user has had it retried. Each round has attempts of its own. */
  @Column('integer', { default: 0 }) round!: number;
  /** How often a worker has taken it without moving it on. */
  @Column('integer', { default: 0 }) claims!: number;
  @Nullable('json') replay!: unknown;
  @Nullable('json') verdicts!: StoredVerdict[] | null;
  @Nullable('json') marks!: Marks | null;
  @Nullable('json') failure!: Failure | null;
}
