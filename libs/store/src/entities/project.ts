import type { Role } from '@tutorgauge/domain';
import { Column, Entity, Index, JoinColumn, ManyToOne, PrimaryColumn } from 'typeorm';
import { BelongsTo, InsertedAt, Nullable, Sequence } from './columns';

@Entity('project')
export class ProjectRow {
  @PrimaryColumn('text') id!: string;
  @Sequence() seq!: number;
  @Column('text', { unique: true }) name!: string;
  @Nullable('float8') monthly_cap_usd!: number | null;
  @Nullable('integer') retention_days!: number | null;
}

@Entity('api_key')
export class KeyRow {
  @PrimaryColumn('text') id!: string;
  @Sequence() seq!: number;
  @Column('text') project_id!: string;
  @ManyToOne(() => ProjectRow, { nullable: false, onDelete: 'CASCADE' })
  @JoinColumn({ name: 'project_id' })
  project!: ProjectRow;
  @Column('text') role!: Role;
  @Nullable('text') name!: string | null;
  @Column('text', { unique: true }) hash!: string;
  @InsertedAt() created_at!: Date;
  /** An actor, as in the audit log. */
  @Column('text', { default: 'local' }) created_by!: string;
  @Nullable('timestamptz') expires_at!: Date | null;
  @Nullable('timestamptz') last_used_at!: Date | null;
  @Nullable('timestamptz') revoked_at!: Date | null;
  /** The person whose votes this key's are. */
  @Nullable('text') @BelongsTo('person') person_id!: string | null;
}

@Entity('audit')
@Index(['project_id', 'seq'])
export class AuditRow {
  @Sequence({ primary: true }) seq!: number;
  @Column('text') @BelongsTo('project') project_id!: string;
  @Column('text') actor!: string;
  @Column('text') action!: string;
  @Column('text') subject!: string;
  @InsertedAt() at!: Date;
}

@Entity('idempotency')
export class IdempotencyRow {
  @PrimaryColumn('text') @BelongsTo('project') project_id!: string;
  @PrimaryColumn('text') key!: string;
  @Column('text') fingerprint!: string;
  /** Null while the request is still being handled. */
  @Nullable('json') response!: unknown;
  @InsertedAt() created_at!: Date;
}
