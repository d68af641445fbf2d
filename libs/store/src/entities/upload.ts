import { Column, Entity, PrimaryColumn } from 'typeorm';
import { BelongsTo, InsertedAt, Nullable } from './columns';

@Entity('upload')
export class UploadRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') @BelongsTo('project') project_id!: string;
  @Column('text') actor!: string;
  /** The files' names and offsets, sealed. Null until the last chunk is stored. */
  @Nullable('bytea') listing!: Uint8Array | null;
  @InsertedAt() created_at!: Date;
}

@Entity('upload_chunk')
export class UploadChunkRow {
  @PrimaryColumn('text') @BelongsTo('upload') upload_id!: string;
  @PrimaryColumn('integer') position!: number;
  /** Sealed. */
  @Column('bytea') data!: Uint8Array;
}

@Entity('preview')
export class PreviewRow {
  @PrimaryColumn('text') @BelongsTo('upload') upload_id!: string;
  /** The job that made it. */
  @Column('text') job_id!: string;
  /** Sealed, since it shows real names. */
  @Column('bytea') data!: Uint8Array;
}

/** Each job has its own, so that the last preview can be read while the next is being made. */
@Entity('preview_transcript')
export class PreviewTranscriptRow {
  @PrimaryColumn('text') @BelongsTo('upload') upload_id!: string;
  @PrimaryColumn('text') job_id!: string;
  @PrimaryColumn('integer') position!: number;
  /** Sealed. */
  @Column('bytea') data!: Uint8Array;
}
