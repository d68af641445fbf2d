import { Check, Column, Entity, PrimaryColumn, Unique } from 'typeorm';
import { BelongsTo, InsertedAt, Nullable, Sequence } from './columns';

@Entity('person')
@Unique(['issuer', 'subject'])
export class PersonRow {
  @PrimaryColumn('text') id!: string;
  @Sequence() seq!: number;
  @Column('text') issuer!: string;
  @Column('text') subject!: string;
  @Column('text') name!: string;
  @Nullable('text') email!: string | null;
  /** Those of their groups that the config names. Their roles follow from these at each request. */
  @Column('text', { array: true }) groups!: string[];
  /** When the provider last described them. */
  @InsertedAt() seen_at!: Date;
}

@Entity('session')
@Check('(person_id IS NULL) <> (key_id IS NULL)')
export class SessionRow {
  /** Of the cookie's value. */
  @PrimaryColumn('text') hash!: string;
  @Nullable('text') @BelongsTo('person') person_id!: string | null;
  @Nullable('text') @BelongsTo('api_key') key_id!: string | null;
  /** Sealed. */
  @Nullable('bytea') refresh_token!: Uint8Array | null;
  /** When the provider must be asked about the person again. Null without a refresh token. */
  @Nullable('timestamptz') check_at!: Date | null;
  /** Set while a gateway is asking. */
  @Nullable('timestamptz') checking_until!: Date | null;
  @InsertedAt() created_at!: Date;
  @Column('timestamptz') expires_at!: Date;
}
