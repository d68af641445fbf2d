import type {
  Built,
  Failure,
  JobKind,
  JobStatus,
  Marks,
  Plan,
  Role,
  RunStatus,
  Stage,
  Summary,
} from '@tutorgauge/domain';
import { Column, Entity, JoinColumn, ManyToOne, PrimaryColumn, type ColumnType } from 'typeorm';

// The migrations own the schema. Tables that are only ever written in batches have no entity.

const Nullable = (type: ColumnType): PropertyDecorator => Column({ type, nullable: true });
const SetByDatabase = (type: ColumnType): PropertyDecorator => Column({ type, insert: false, update: false });

@Entity('project')
export class ProjectRow {
  @PrimaryColumn('text') id!: string;
  @SetByDatabase('integer') seq!: number;
  @Column('text') name!: string;
  @Nullable('float8') monthly_cap_usd!: number | null;
  @Nullable('integer') retention_days!: number | null;
}

@Entity('api_key')
export class KeyRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') project_id!: string;
  @ManyToOne(() => ProjectRow) @JoinColumn({ name: 'project_id' }) project!: ProjectRow;
  @Column('text') role!: Role;
  @Nullable('text') name!: string | null;
  @Column('text') hash!: string;
  @SetByDatabase('timestamptz') created_at!: Date;
  @Nullable('timestamptz') revoked_at!: Date | null;
}

@Entity('audit')
export class AuditRow {
  @PrimaryColumn({ type: 'integer', insert: false }) seq!: number;
  @Column('text') project_id!: string;
  @Column('text') actor!: string;
  @Column('text') action!: string;
  @Column('text') subject!: string;
  @SetByDatabase('timestamptz') at!: Date;
}

@Entity('job')
export class JobRow {
  @PrimaryColumn('text') id!: string;
  @SetByDatabase('integer') seq!: number;
  @Column('text') project_id!: string;
  @Column('text') kind!: JobKind;
  @Nullable('text') upload_id!: string | null;
  /** Sealed, since options can name people. */
  @Nullable('bytea') input!: Uint8Array | null;
  @Column('json') hosts!: string[];
  @Column('text') status!: JobStatus;
  @Column('integer') round!: number;
  @Column('integer') claims!: number;
  @Nullable('json') result!: object | null;
  /** Sealed, since a message can name a file or a speaker. */
  @Nullable('bytea') failure!: Uint8Array | null;
  @SetByDatabase('timestamptz') created_at!: Date;
}

@Entity('dataset')
export class DatasetRow {
  @PrimaryColumn('text') id!: string;
  @SetByDatabase('integer') seq!: number;
  @Column('text') project_id!: string;
  @Column('text') name!: string;
  /** Null in the table until the dataset is whole. Repositories return only whole ones. */
  @Nullable('integer') version!: number;
  @Column('text') benchmark!: string;
  @Column('integer') items!: number;
  @Column('json') counts!: Record<string, number>;
  @Nullable('json') built!: Built;
  @SetByDatabase('timestamptz') created_at!: Date;
}

@Entity('run')
export class RunRow {
  @PrimaryColumn('text') id!: string;
  @SetByDatabase('integer') seq!: number;
  @Column('text') project_id!: string;
  @Column('text') dataset_id!: string;
  @ManyToOne(() => DatasetRow, { eager: true }) @JoinColumn({ name: 'dataset_id' }) dataset!: DatasetRow;
  @Column('text') identity!: string;
  @Column('json') plan!: Plan;
  @Column('boolean') has_trials!: boolean;
  @Column('integer') concurrency!: number;
  @Nullable('float8') budget_usd!: number | null;
  @Column('boolean') batch!: boolean;
  @Column('text') status!: RunStatus;
  @Nullable('text') reason!: string | null;
  @Nullable('json') summary!: Summary | null;
  @SetByDatabase('timestamptz') created_at!: Date;
  @Nullable('timestamptz') finished_at!: Date | null;
}

@Entity('trial')
export class TrialRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') run_id!: string;
  @Column('integer') position!: number;
  @Column('integer') cell!: number;
  @Column('integer') item!: number;
  @Column('integer') repeat!: number;
  @Column('text') stage!: Stage;
  /** How often the user has had it retried. Each round has attempts of its own. */
  @Column('integer') round!: number;
  /** How often a worker has taken it without moving it on. */
  @Column('integer') claims!: number;
  @Nullable('json') replay!: unknown;
  @Nullable('json') verdict!: unknown;
  @Nullable('json') marks!: Marks | null;
  @Nullable('json') failure!: Failure | null;
}

@Entity('event')
export class EventRow {
  @PrimaryColumn({ type: 'integer', insert: false }) seq!: number;
  @Column('text') id!: string;
  @Column('text') project_id!: string;
  @Column('text') type!:
    | `run.${'started' | 'resumed' | 'paused' | 'cancelled' | 'finished' | 'deleted'}`
    | `dataset.${'created' | 'deleted'}`;
  /** The run's or the dataset's id. */
  @Column('text') subject_id!: string;
  /** Ids, names and counts. Never a conversation's text. */
  @Column('json') data!: Record<string, string | number>;
  @SetByDatabase('timestamptz') at!: Date;
}

export const entities = [EventRow, ProjectRow, KeyRow, AuditRow, JobRow, DatasetRow, RunRow, TrialRow];
