import { FirstTables1798200000000 } from './1798200000000-first-tables';

/** In order. A released migration is never edited. */
export const migrations = [FirstTables1798200000000];
