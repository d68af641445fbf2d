import {
  CACHE_LIFETIME,
  NotFoundError,
  type AttachmentEntry,
  type ItemEntry,
  type ItemSummary,
  type Page,
  type PageQuery,
  type StoredDataset,
} from '@tutorgauge/domain';
import { LRUCache } from 'lru-cache';
import { In, LessThan, MoreThan } from 'typeorm';
import { batched } from './batcher';
import type { Database } from './database';
import { AttachmentRow, ItemRow, type DatasetRow } from './entities';
import { byPosition, toPage } from './paging';
import { storableJson } from './storable';

const WRITE_CHARACTERS = 500_000;
const CACHE_CHARACTERS = 12_000_000;

export type StoredItem = ItemSummary & ItemEntry & Pick<ItemRow, 'students'>;
/** `sealed_id` is in base64. */
type NewEntry = (Omit<ItemEntry, 'raw_id'> & { sealed_id?: string }) | AttachmentEntry;
type ItemKey = Pick<ItemRow, 'dataset_id' | 'position'>;

const parse = ({ position, key, cluster, label, tags, students, transcript, data }: ItemRow): StoredItem => ({
  ...{ position, key, cluster, label, tags, students },
  ...(transcript !== null && { transcript }),
  item: JSON.parse(data),
});

/** A dataset's items and attachments. An item can be erased but never changes, so items are cached. */
export class ItemRepository {
  private readonly cache = new LRUCache<string, StoredItem>({ maxSize: CACHE_CHARACTERS, ...CACHE_LIFETIME });

  constructor(private readonly database: Database) {}

  /** Stores entries in few statements. Call `flush` after the last. */
  writer(datasetId: string): { add(entry: NewEntry): Promise<void>; flush(): Promise<void> } {
    const positions = new Map<string | null, number>();
    let rows: object[] = [];
    let size = 0;
    const flush = async (): Promise<void> => {
      await this.database.query(
        `WITH r AS (SELECT * FROM json_to_recordset($2::text::json)
                    AS r(name text, position int, key text, cluster text, label text, data text, tags json, students text[],
                         transcript text, sealed_id text)),
         items AS (INSERT INTO item (dataset_id, position, key, cluster, label, data, tags, students, transcript, sealed_id)
           SELECT $1, position, key, cluster, label, data, coalesce(tags, '{}'), coalesce(students, '{}'),
             transcript, decode(sealed_id, 'base64') FROM r WHERE name IS NULL)
         INSERT INTO attachment SELECT $1, name, position, data FROM r WHERE name IS NOT NULL`,
        [datasetId, storableJson(rows)],
      );
      await this.database.wrote(size);
      [rows, size] = [[], 0];
    };
    const add = async (entry: NewEntry): Promise<void> => {
      const name = 'attachment' in entry ? entry.attachment : null;
      const position = (positions.get(name) ?? 0) + 1;
      positions.set(name, position);
      const data = JSON.stringify('attachment' in entry ? entry.row : entry.item);
      rows.push({ ...entry, item: undefined, row: undefined, name, position, data });
      size += data.length;
      if (size > WRITE_CHARACTERS) await flush();
    };
    return { add, flush };
  }

  async get(dataset_id: string, position: number): Promise<StoredItem> {
    const place = `${dataset_id}/${position}`;
    const cached = this.cache.get(place);
    if (cached) return cached;
    const row = await this.load({ dataset_id, position });
    if (!row) throw new NotFoundError(`The dataset has no item ${position}.`);
    const item = parse(row);
    this.cache.set(place, item, { size: row.data.length });
    return item;
  }

  private readonly load = batched(async (places: ItemKey[]) => {
    const rows = await this.database.query<ItemRow>(
      `SELECT i.* FROM (SELECT DISTINCT * FROM json_to_recordset($1::text::json) AS p(dataset_id text, position int)) p,
       LATERAL (SELECT * FROM item WHERE dataset_id = p.dataset_id AND position = p.position LIMIT 1) i`,
      [JSON.stringify(places)],
    );
    return places.map((place) =>
      rows.find((row) => row.position === place.position && row.dataset_id === place.dataset_id),
    );
  });

  async list(
    dataset_id: string,
    { cursor, limit, label, order }: PageQuery & { label?: string; order?: 'asc' | 'desc' },
  ): Promise<Page<ItemSummary>> {
    const beyond = order === 'desc' ? LessThan : MoreThan;
    const rows = await this.database
      .table(ItemRow)
      .createQueryBuilder()
      .select(['position', 'key', 'cluster', 'label', 'tags'])
      .where({
        dataset_id,
        ...(cursor !== undefined && { position: beyond(Number(cursor)) }),
        ...(label !== undefined && { label }),
      })
      .orderBy('position', order === 'desc' ? 'DESC' : 'ASC')
      .limit(limit + 1)
      .getRawMany<ItemSummary>();
    return toPage(rows, limit, ({ position }) => position);
  }

  /** An item's key and sealed id. `item` is its position or its key. */
  async getSealedId(dataset_id: string, item: string): Promise<Pick<ItemRow, 'key' | 'sealed_id'>> {
    const row = await this.database.table(ItemRow).findOne({
      select: { dataset_id: true, position: true, key: true, sealed_id: true },
      where: { dataset_id, ...(/^\d{1,9}$/.test(item) ? { position: Number(item) } : { key: item }) },
    });
    if (!row) throw new NotFoundError("The dataset has no such item. Give an item's position or key.");
    return row;
  }

  /** Every item, without its text. */
  async summaries(datasetId: string): Promise<ItemSummary[]> {
    const summaries: ItemSummary[] = [];
    const after = async (position: number): Promise<ItemSummary[]> =>
      (await this.list(datasetId, { cursor: String(position), limit: 5000 })).items;
    for await (const summary of byPosition(after)) summaries.push(summary);
    return summaries;
  }

  /** Every item, or those at some positions, without filling the cache. */
  async *each(dataset_id: string, positions: number[] | null = null): AsyncGenerator<StoredItem> {
    const after = (last: number): Promise<ItemRow[]> => {
      const position = positions ? In(positions.filter((other) => other > last).slice(0, 50)) : MoreThan(last);
      return this.database
        .table(ItemRow)
        .find({ where: { dataset_id, position }, order: { position: 'ASC' }, take: 50 });
    };
    for await (const row of byPosition(after)) yield parse(row);
  }

  async *attachment(datasetId: string, name: string): AsyncGenerator<unknown> {
    for await (const { row } of this.rows(datasetId, name)) yield row;
  }

  /** An attachment's rows with their positions, in which an erasure leaves gaps. */
  async *rows(dataset_id: string, name: string): AsyncGenerator<{ position: number; row: unknown }> {
    const after = (last: number): Promise<AttachmentRow[]> =>
      this.database
        .table(AttachmentRow)
        .find({ where: { dataset_id, name, position: MoreThan(last) }, order: { position: 'ASC' }, take: 200 });
    for await (const { position, data } of byPosition(after)) yield { position, row: JSON.parse(data) };
  }

  /** The dataset as its benchmark reads it. */
  open({ id, name, version, built, created_at }: DatasetRow): StoredDataset {
    return {
      ...built,
      name,
      version,
      created_at: created_at.toISOString(),
      items: () => this.each(id),
      attachment: (attachment) => this.attachment(id, attachment),
    };
  }
}
