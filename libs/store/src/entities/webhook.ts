import { Column, Entity, Index, JoinColumn, ManyToOne, PrimaryColumn } from 'typeorm';
import { InsertedAt, Nullable, Sequence } from './columns';
import { EventRow } from './event';

/** What a webhook of the config asks for, so that any service can queue an event for it. Its address is not stored. */
@Entity('webhook')
export class WebhookRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') host!: string;
  @Column('text', { array: true }) events!: string[];
  /** By name. Null for all. */
  @Column('text', { array: true, nullable: true }) projects!: string[] | null;
  /** When a gateway last had it in its config. */
  @InsertedAt() seen_at!: Date;
}

@Entity('delivery')
@Index(['webhook_id', 'due_at'])
@Index(['event_seq'])
export class DeliveryRow {
  @Sequence({ primary: true }) seq!: number;
  @Column('text') webhook_id!: string;
  @ManyToOne(() => WebhookRow, { nullable: false, onDelete: 'CASCADE' })
  @JoinColumn({ name: 'webhook_id' })
  webhook!: WebhookRow;
  @Column('integer') event_seq!: number;
  @ManyToOne(() => EventRow, { nullable: false, onDelete: 'CASCADE' })
  @JoinColumn({ name: 'event_seq' })
  event!: EventRow;
  @Column('integer', { default: 0 }) attempts!: number;
  /** When it is next to be sent. Null once it is delivered or given up. */
  @Column('timestamptz', { nullable: true, default: () => 'now()' }) due_at!: Date | null;
  @Nullable('timestamptz') delivered_at!: Date | null;
  @Nullable('text') error!: string | null;
}
