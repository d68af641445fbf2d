import { Column, ForeignKey, type ColumnType } from 'typeorm';

export const Nullable = (type: ColumnType): PropertyDecorator => Column({ type, nullable: true });

/** Numbers rows in the order of their insertion. */
export const Sequence = ({ primary = false } = {}): PropertyDecorator =>
  Column({
    type: 'integer',
    generated: 'identity',
    generatedIdentity: 'ALWAYS',
    primary,
    insert: false,
    update: false,
  });

export const InsertedAt = (): PropertyDecorator => Column({ type: 'timestamptz', default: () => 'now()' });

/** The row is deleted with the one that it names. */
export const BelongsTo = (table: string): PropertyDecorator => ForeignKey(table, { onDelete: 'CASCADE' });
