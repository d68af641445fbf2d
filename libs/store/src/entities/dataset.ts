import type { Built, ErasedItem } from '@tutorgauge/domain';
import { Column, Entity, PrimaryColumn, Unique } from 'typeorm';
import { BelongsTo, InsertedAt, Nullable, Sequence } from './columns';

@Entity('dataset')
@Unique(['project_id', 'name', 'version'])
export class DatasetRow {
  @PrimaryColumn('text') id!: string;
  @Sequence() seq!: number;
  @Column('text') @BelongsTo('project') project_id!: string;
  @Column('text') name!: string;
  /** Null in the table until the dataset is whole. Repositories return only whole ones. */
  @Nullable('integer') version!: number;
  @Column('text') benchmark!: string;
  @Nullable('text') @BelongsTo('job') building_job_id!: string | null;
  @Column('integer', { default: 0 }) items!: number;
  @Column('json', { default: {} }) counts!: Record<string, number>;
  @Nullable('json') built!: Built;
  @Column('json', { default: [] }) erased_items!: ErasedItem[];
  @InsertedAt() created_at!: Date;
}

/** It outlives the versions of its name, so that no number is given twice. */
@Entity('dataset_name')
export class DatasetNameRow {
  @PrimaryColumn('text') @BelongsTo('project') project_id!: string;
  @PrimaryColumn('text') name!: string;
  @Column('integer') last_version!: number;
}

@Entity('item')
export class ItemRow {
  @PrimaryColumn('text') @BelongsTo('dataset') dataset_id!: string;
  @PrimaryColumn('integer') position!: number;
  @Column('text') key!: string;
  @Column('text') cluster!: string;
  @Column('text') label!: string;
  /** JSON, as text. */
  @Column('text') data!: string;
  @Column('json', { default: {} }) tags!: Record<string, string>;
  /** The keyed hashes of the students whose words or answers it holds. */
  @Column('text', { array: true, default: '{}' }) students!: string[];
  /** The keyed hash of the id of the transcript that it was made from. */
  @Nullable('text') transcript!: string | null;
  /** A conversation's id in the team's own log. */
  @Nullable('bytea') sealed_id!: Uint8Array | null;
}

@Entity('attachment')
export class AttachmentRow {
  @PrimaryColumn('text') @BelongsTo('dataset') dataset_id!: string;
  @PrimaryColumn('text') name!: string;
  @PrimaryColumn('integer') position!: number;
  /** JSON, as text. */
  @Column('text') data!: string;
}
