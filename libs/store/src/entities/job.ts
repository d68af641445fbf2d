import type { JobKind, JobStatus } from '@tutorgauge/domain';
import { Column, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';
import { BelongsTo, InsertedAt, Nullable, Sequence } from './columns';
import { Leased } from './leased';

@Entity('job')
@Index(['project_id', 'identity'], { unique: true, where: `status <> 'complete'` })
@Index(['queue', 'seq'], { where: `status = 'running'` })
@Index(['project_id', 'kind', 'seq'])
@Index(['run_id'])
export class JobRow extends Leased {
  @PrimaryColumn('text') id!: string;
  @Sequence() seq!: number;
  @Column('text') @BelongsTo('project') project_id!: string;
  @Column('text') kind!: JobKind;
  /** The run that it is about, and is deleted with. */
  @Nullable('text') @BelongsTo('run') run_id!: string | null;
  @Column('text') queue!: 'ingestion' | 'calibration' | 'explanation' | 'latency';
  @Column('text') identity!: string;
  @Nullable('text') @ForeignKey('upload', { onDelete: 'SET NULL' }) upload_id!: string | null;
  /** Sealed, since options can name people. */
  @Nullable('bytea') input!: Uint8Array | null;
  @Column('json') hosts!: string[];
  @Nullable('float8') budget_usd!: number | null;
  @Column('text', { default: 'running' }) status!: JobStatus;
  @Column('integer', { default: 0 }) round!: number;
  @Column('integer', { default: 0 }) claims!: number;
  @Nullable('json') result!: object | null;
  @Nullable('text') subject!: string | null;
  /** Sealed, since a message can name a file or a speaker. */
  @Nullable('bytea') failure!: Uint8Array | null;
  @InsertedAt() created_at!: Date;
}
