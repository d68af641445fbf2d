import { Check, Column, Entity, ForeignKey, Unique } from 'typeorm';
import { BelongsTo, Nullable, Sequence } from './columns';

@Entity('vote')
@Check('num_nonnulls(dataset_id, run_id, sample_id) = 1')
@Unique(['dataset_id', 'position', 'annotator', 'part'])
@Unique(['run_id', 'position', 'annotator', 'part'])
@Unique(['sample_id', 'position', 'annotator', 'part'])
@ForeignKey('sampled_trial', ['sample_id', 'position'], ['run_id', 'position'], { onDelete: 'CASCADE' })
export class VoteRow {
  @Sequence({ primary: true }) seq!: number;
  @Nullable('text') @BelongsTo('dataset') dataset_id!: string | null;
  @Nullable('text') @BelongsTo('run') run_id!: string | null;
  /** The run whose random sample it is on. Such a vote is deleted with its trial. */
  @Nullable('text') sample_id!: string | null;
  @Column('integer') position!: number;
  @Column('text') key!: string;
  @Column('text') part!: string;
  @Column('text') annotator!: string;
  /** Sealed, since a teacher may write a real name. */
  @Column('bytea') answer!: Uint8Array;
  /** A change to a handed-in answer that is not handed in yet. It is sealed too. */
  @Nullable('bytea') draft!: Uint8Array | null;
  @Column('integer', { default: 1 }) revision!: number;
  /** Null for a draft. */
  @Nullable('timestamptz') handed_in_at!: Date | null;
}
