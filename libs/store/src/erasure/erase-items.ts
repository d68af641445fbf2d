import { ITEMS_ERASED, type Built, type ErasedItem, type ErasedTrial } from '@tutorgauge/domain';
import type { Transaction } from '../database';
import { DatasetRow, RunRow } from '../entities';
import { asJson } from '../storable';

/** What goes from one dataset. */
export interface ErasedPart {
  dataset_id: string;
  items: { position: number; key: string }[];
  /** Stored ids, which are keyed hashes. */
  transcripts: string[];
}

/** The task for teachers that a trial's replay is. */
export interface ErasedReplay {
  run_id: string;
  task: number;
}

const REASON_WITHDRAWN =
  'The reason for the pause may have quoted a lesson that was erased. Resume the run, and it pauses again if the cause remains.';

const listKeys = ({ items, transcripts }: ErasedPart): string[] => [...items.map(({ key }) => key), ...transcripts];

/** Findings name transcripts and cases. A shorter key could be part of another word, and is in none of them. */
export function withoutKeys<Value>(value: Value, parts: ErasedPart[]): Value {
  const keys = parts.flatMap(listKeys).filter(({ length }) => length >= 36);
  const text = keys.reduce(
    (json, key) => json.replaceAll(JSON.stringify(key).slice(1, -1), '(erased)'),
    JSON.stringify(value),
  );
  return JSON.parse(text) as Value;
}

export async function deleteVotes({ query }: Transaction, part: ErasedPart, replays: ErasedReplay[]): Promise<void> {
  await query(
    `DELETE FROM vote WHERE (dataset_id = $1 AND key = ANY($2)) OR (run_id, position) IN (
       SELECT * FROM json_to_recordset($3::text::json) AS r(run_id text, task int))`,
    [part.dataset_id, listKeys(part), JSON.stringify(replays)],
  );
}

export async function countVotes({ query }: Transaction, part: ErasedPart, replays: ErasedReplay[]): Promise<number> {
  const [row] = await query<{ count: number }>(
    `SELECT count(*)::int FROM vote WHERE (dataset_id = $1 AND key = ANY($2))
     OR (run_id, position) IN (SELECT * FROM json_to_recordset($3::text::json) AS r(run_id text, task int))
     OR (sample_id, position) IN (
       SELECT s.run_id, s.position FROM run JOIN sampled_trial s ON s.run_id = run.id JOIN trial t ON t.id = s.trial_id
       WHERE dataset_id = $1 AND t.item = ANY($4))`,
    [part.dataset_id, listKeys(part), JSON.stringify(replays), part.items.map(({ position }) => position)],
  );
  return row!.count;
}

/** The dataset keeps its hash, by which its runs are found and compared. */
export async function eraseItems({ query, table }: Transaction, part: ErasedPart): Promise<void> {
  const { dataset_id: id, items, transcripts } = part;
  const dataset = await table(DatasetRow).findOne({ where: { id }, lock: { mode: 'for_no_key_update' } });
  if (!dataset) return;
  // PostgreSQL cannot read JSON that holds a NUL. Within a string these quotes would be escaped.
  await query(
    `DELETE FROM attachment WHERE dataset_id = $1 AND substring(data FROM '"transcript_id":"([^"]+)"') = ANY($2)`,
    [id, transcripts],
  );
  const gone = await query<ErasedItem>(
    'DELETE FROM item WHERE dataset_id = $1 AND position = ANY($2) RETURNING position, label',
    [id, items.map(({ position }) => position)],
  );
  const counts = { ...dataset.counts };
  for (const { label } of gone) if (--counts[label]! === 0) delete counts[label];
  const erased_items = [...dataset.erased_items, ...gone];
  const built = asJson(withCaveat(withoutKeys(dataset.built, [part]), erased_items.length));
  await table(DatasetRow).update({ id }, { items: dataset.items - gone.length, counts, erased_items, built });
}

function withCaveat(built: Built, erased: number): Built {
  if (erased === 0) return built;
  const text = `${erased.toLocaleString('en')} of the dataset's items ${erased === 1 ? 'was' : 'were'} erased on request after it was built.`;
  const caveats = [...built.caveats.filter(({ code }) => code !== ITEMS_ERASED), { code: ITEMS_ERASED, text }];
  return { ...built, caveats };
}

/**
 * Deletes a run's trials of these items. Their calls, dismissals, quotations and places in a sample go with them. The
 * ledger stays, and so does a request that a provider has, without its prompt, so that its answer is billed.
 */
export async function eraseTrials({ query, table }: Transaction, id: string, items: number[]): Promise<void> {
  const lock = { mode: 'for_no_key_update' } as const;
  const run = await table(RunRow).findOne({ where: { id }, lock, loadEagerRelations: false });
  if (!run) return;
  await query(
    `UPDATE batch_request b SET trial_id = NULL, cell = t.cell, prompt = '{}' FROM trial t
     WHERE b.run_id = $1 AND t.id = b.trial_id AND t.item = ANY($2)`,
    [id, items],
  );
  const gone = await query<ErasedTrial>(
    `DELETE FROM trial WHERE run_id = $1 AND item = ANY($2)
     RETURNING position, item, cell, stage IN ('scored', 'failed') AS has_ended`,
    [id, items],
  );
  if (gone.length === 0) return;
  await table(RunRow).update(
    { id },
    {
      erased_trials: [...run.erased_trials, ...gone],
      reason: run.reason && REASON_WITHDRAWN,
      trouble: null,
      ...(run.finished_at ? { summary_outdated: true } : { summary: null }),
    },
  );
}
