import type { Page, PageQuery } from '@tutorgauge/domain';
import {
  LessThan,
  type FindOptionsRelations,
  type FindOptionsOrder,
  type FindOptionsWhere,
  type Repository,
} from 'typeorm';

/** Makes a page from up to `limit + 1` rows. The extra row only shows that there is a next page. */
export function toPage<Row>(rows: Row[], limit: number, getCursor: (row: Row) => number): Page<Row> {
  const items = rows.slice(0, limit);
  const last = items.at(-1);
  return { items, next_cursor: rows.length > limit && last ? String(getCursor(last)) : null };
}

export async function newestFirst<Row extends { seq: number }>(
  table: Repository<Row>,
  where: FindOptionsWhere<Row>,
  { cursor, limit }: PageQuery,
  relations?: FindOptionsRelations<Row>,
): Promise<Page<Row>> {
  const rows = await table.find({
    where: cursor === undefined ? where : { ...where, seq: LessThan(Number(cursor)) },
    order: { seq: 'DESC' } as FindOptionsOrder<Row>,
    take: limit + 1,
    relations,
  });
  return toPage(rows, limit, ({ seq }) => seq);
}

/** Every row, in constant memory. `after` gives the next rows in order of position. */
export async function* byPosition<Row extends { position: number }>(
  after: (position: number) => Promise<Row[]>,
): AsyncGenerator<Row> {
  for (let rows = await after(0); rows.length > 0; rows = await after(rows.at(-1)!.position)) yield* rows;
}
