import { Raw, type FindOperator } from 'typeorm';

type Interval = `${number} ${'seconds' | 'minutes' | 'hour' | 'day' | 'days'}`;

// Times are read from the database's clock, since the clocks of a cluster's processes can differ.

export const now = (): string => 'now()';

export const olderThan = (interval: Interval): FindOperator<Date> =>
  Raw((column) => `${column} < now() - interval '${interval}'`) as FindOperator<Date>;
