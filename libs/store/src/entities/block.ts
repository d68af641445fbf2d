import { Column, Entity } from 'typeorm';
import { BelongsTo, Sequence } from './columns';

/** An erased id, which later uploads leave out. */
@Entity('block')
export class BlockRow {
  @Sequence({ primary: true }) seq!: number;
  @Column('text') @BelongsTo('project') project_id!: string;
  /** Keyed hashes of its spellings. */
  @Column('text', { array: true }) hashes!: string[];
}
