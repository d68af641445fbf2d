import { DefaultNamingStrategy, type Table } from 'typeorm';

const named = (table: Table | string, columns: string[], suffix: string): string =>
  [typeof table === 'string' ? table : table.name, ...columns, suffix].join('_');

/** The migrations leave PostgreSQL to name keys and indexes, so the entities must expect its names. */
export class PostgresNaming extends DefaultNamingStrategy {
  override foreignKeyName(table: Table | string, columns: string[]): string {
    return named(table, columns, 'fkey');
  }

  override uniqueConstraintName(table: Table | string, columns: string[]): string {
    return named(table, columns, 'key');
  }

  override indexName(table: Table | string, columns: string[]): string {
    return named(table, columns, 'idx');
  }

  override checkConstraintName(table: Table | string): string {
    return named(table, [], 'check');
  }
}
