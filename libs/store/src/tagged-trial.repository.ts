import { DAY_TAG, type ItemTag, type Marks, type MeanMetric, type StoredVerdict } from '@tutorgauge/domain';
import type { Stage, TrendRequest } from '@tutorgauge/domain';
import type { Database } from './database';
import type { RunRow } from './entities';
import { byPosition } from './paging';
import type { TrialOutcome } from './trial.repository';

type RunKey = Pick<RunRow, 'id' | 'dataset_id'>;

export interface SlicedTrial {
  position: number;
  stage: Stage;
  marks: Marks | null;
  cluster: string;
  value: string | null;
}

export type TaggedTrial = TrialOutcome & {
  tags: Record<string, string>;
  verdicts: StoredVerdict[];
  /** The item as JSON, and the replay. Null unless the text was asked for. */
  data: string | null;
  replay: unknown;
};

/** One cluster's conversations of one day, and their totals of a metric's marks. */
export interface DayTotals {
  day: string | null;
  cluster: string;
  sum: number;
  count: number;
  undecided: number;
}

const WITH_ITEM = `trial t, LATERAL (SELECT * FROM item WHERE dataset_id = $2 AND position = t.item LIMIT 1) i`;

/** Reads trials with their items' tags: for slices, trends and flat exports. */
export class TaggedTrialRepository {
  constructor(private readonly database: Database) {}

  tags({ dataset_id }: RunKey): Promise<ItemTag[]> {
    return this.database.query(
      `SELECT tag.key AS name, count(DISTINCT tag.value)::int AS "values" FROM item, json_each_text(tags) tag
       WHERE dataset_id = $1 GROUP BY tag.key ORDER BY tag.key COLLATE "C"`,
      [dataset_id],
    );
  }

  /** Every trial of a cell, with its item's value of one tag. */
  sliced(run: RunKey, cell: number, tag: string): AsyncIterable<SlicedTrial> {
    return byPosition((after) =>
      this.database.query(
        `SELECT t.position, t.stage, t.marks, i.cluster, i.tags ->> $5::text AS value FROM ${WITH_ITEM}
         WHERE t.run_id = $1 AND t.position > $3 AND t.cell = $4 ORDER BY t.position LIMIT 2000`,
        [run.id, run.dataset_id, after, cell, tag],
      ),
    );
  }

  each(run: RunKey, { text }: { text: boolean }): AsyncIterable<TaggedTrial> {
    return byPosition((after) =>
      this.database.query(
        `SELECT t.id, t.position, t.cell, t.repeat, t.item, t.stage, t.marks, t.failure, i.key, i.label, i.cluster, i.tags,
           coalesce(t.verdicts, '[]') AS verdicts,
           CASE WHEN $4 THEN i.data END AS data, CASE WHEN $4 THEN t.replay END AS replay
         FROM ${WITH_ITEM} WHERE t.run_id = $1 AND t.position > $3 ORDER BY t.position LIMIT 200`,
        [run.id, run.dataset_id, after, text],
      ),
    );
  }

  /**
   * The conversations that these runs scored, each once, by its latest run. A run on an upload that kept no tag which
   * `where` asks about is passed over, since it cannot say whether a conversation belongs.
   */
  totalsByDay(
    runIds: string[],
    { sum, count, undecided }: MeanMetric,
    { where, from, to }: Pick<TrendRequest, 'where' | 'from' | 'to'>,
  ): Promise<DayTotals[]> {
    const total = (mark: string): string => `coalesce(sum((marks ->> ${mark}::text)::float8), 0)`;
    return this.database.query(
      `SELECT day, cluster, ${total('$2')} AS sum, ${total('$3')} AS count, ${total('$4')} AS undecided FROM (
         SELECT DISTINCT ON (i.key COLLATE "C") i.tags ->> '${DAY_TAG}' AS day, i.tags, i.cluster, t.marks
         FROM run r JOIN trial t ON t.run_id = r.id,
           LATERAL (SELECT key, cluster, tags FROM item WHERE dataset_id = r.dataset_id AND position = t.item LIMIT 1) i
         WHERE r.id = ANY($1) AND t.stage = 'scored' AND i.tags::jsonb ?& $5::text[]
         ORDER BY i.key COLLATE "C", r.seq DESC, t.position) latest
       WHERE tags::jsonb @> $6::text::jsonb
         AND (day IS NULL OR day COLLATE "C" BETWEEN coalesce($7::text, day) AND coalesce($8::text, day))
       GROUP BY day, cluster`,
      [runIds, sum, count, undecided ?? null, Object.keys(where), JSON.stringify(where), from ?? null, to ?? null],
    );
  }
}
