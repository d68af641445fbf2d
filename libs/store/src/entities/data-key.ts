import { Check, Column, Entity, PrimaryColumn } from 'typeorm';

/** It has one row. */
@Entity('data_key')
@Check('data_key_id_check', 'id = 1')
export class DataKeyRow {
  @PrimaryColumn('integer') id!: number;
  /** The data key, encrypted with `TUTORGAUGE_SECRET`. */
  @Column('bytea') wrapped!: Uint8Array;
}
