import { Check, Column, Entity, Unique } from 'typeorm';
import { BelongsTo, Nullable, Sequence } from './columns';

@Entity('vote')
@Check('(dataset_id IS NULL) <> (run_id IS NULL)')
@Unique(['dataset_id', 'position', 'annotator', 'part'])
@Unique(['run_id', 'position', 'annotator', 'part'])
export class VoteRow {
  @Sequence({ primary: true }) seq!: number;
  @Nullable('text') @BelongsTo('dataset') dataset_id!: string | null;
  @Nullable('text') @BelongsTo('run') run_id!: string | null;
  @Column('integer') position!: number;
  @Column('text') key!: string;
  @Column('text') part!: string;
  @Column('text') annotator!: string;
  /** Sealed, since a teacher may write a real name. */
  @Column('bytea') answer!: Uint8Array;
  /** Null for a draft. */
  @Nullable('timestamptz') handed_in_at!: Date | null;
}
