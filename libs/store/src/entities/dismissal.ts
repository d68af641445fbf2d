import { Column, Entity, Index } from 'typeorm';
import { BelongsTo, InsertedAt, Nullable, Sequence } from './columns';

@Entity('dismissal')
@Index(['trial_id'])
@Index(['run_id', 'seq'])
@Index(['trial_id', 'metric'], { unique: true, where: 'restored_at IS NULL' })
export class DismissalRow {
  @Sequence({ primary: true }) seq!: number;
  @Column('text') @BelongsTo('trial') trial_id!: string;
  @Column('text') run_id!: string;
  @Column('integer') position!: number;
  @Column('text') metric!: string;
  /** Sealed, since a member may write a real name. */
  @Column('bytea') reason!: Uint8Array;
  @Column('text') dismissed_by!: string;
  @InsertedAt() dismissed_at!: Date;
  @Nullable('text') restored_by!: string | null;
  @Nullable('timestamptz') restored_at!: Date | null;
}
