import type { FinishedCell } from '@tutorgauge/domain';
import { Column, Entity, Index } from 'typeorm';
import { BelongsTo, InsertedAt, Sequence } from './columns';

@Entity('event')
@Index(['project_id', 'seq'])
@Index(['at'])
export class EventRow {
  /** Taken at insertion, so an event can be committed after one with a higher number. */
  @Sequence({ primary: true }) seq!: number;
  @Column('text', { unique: true }) id!: string;
  @Column('text') @BelongsTo('project') project_id!: string;
  @Column('text') type!:
    | `run.${'started' | 'resumed' | 'paused' | 'cancelled' | 'finished' | 'deleted'}`
    | `dataset.${'created' | 'deleted'}`
    | 'gate.failed';
  /** The run's or the dataset's id. */
  @Column('text') subject_id!: string;
  /** Ids, names, counts and scores. Never a conversation's text. */
  @Column('json') data!: Record<string, string | number | FinishedCell[]>;
  @InsertedAt() at!: Date;
}
