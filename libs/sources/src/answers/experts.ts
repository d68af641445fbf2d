import type { Building, StoredDataset } from '@tutorgauge/domain';
import { DIAGNOSES, share, type Case, type Gold } from '@tutorgauge/tasks/longterm';
import { z } from 'zod';
import { withTags } from '../tags/with-tags';
import { buildDataset, type DatasetSummary } from './cases';
import { FilledText, GOLD_FINDING, GoldJoin, type GoldRow, GoldText, memorySchema } from './gold-join';

/** What one expert says of one stored case. */
export const ExpertRow = z.strictObject({
  /** The case's key, as stored. */
  key: z.string().min(1).max(300),
  /** Tells experts apart, and is not stored with the dataset. */
  annotator: z.string().trim().min(1).max(200),
  diagnosis: z.enum(DIAGNOSES),
  reason: GoldText.optional(),
  /** The reference teaching. Without one, a case gets no teaching marks and no ROUGE-L. */
  content: GoldText.optional(),
  /** Without three questions, they are derived from the log. */
  memory: memorySchema(FilledText).optional(),
});
export type ExpertRow = z.infer<typeof ExpertRow>;

function toGoldRow({ key, annotator, diagnosis, reason, content, memory }: ExpertRow, number: number): GoldRow {
  const texts = { memory: memory ?? [], reason: reason ?? '', content: content?.trim() ? content : '' };
  return { key, annotator, place: `row ${number}`, gold: { source: 'experts', diagnosis, ...texts } };
}

/** Earlier experts' texts stand where the new rows have none. A model's never do: they would pass for experts'. */
function revised(before: Gold | null, gold: Gold): Gold {
  if (before?.source !== 'experts') return gold;
  const memory = gold.memory.length ? gold.memory : before.memory;
  if (before.diagnosis !== gold.diagnosis) return { ...gold, memory };
  return { ...gold, memory, reason: gold.reason || before.reason, content: gold.content || before.content };
}

/**
 * The same cases with the gold that `rows` settle, by the rules of `--gold`. Give the rows oldest first. A case without
 * a row keeps its gold. Stored gold has no vote, so rows that went into one version can go into the next again.
 */
export async function* buildFromExperts(
  dataset: StoredDataset,
  rows: AsyncIterable<ExpertRow> | Iterable<ExpertRow>,
  key: Uint8Array,
): Building<Case> {
  const stored = dataset as StoredDataset<Case>;
  const goldRows: GoldRow[] = [];
  for await (const row of rows) goldRows.push(toGoldRow(row, goldRows.length + 1));
  const join = new GoldJoin(goldRows);

  // Each case is yielded before the next is read.
  let current: Record<string, string> | undefined;
  async function* cases(): AsyncGenerator<Case> {
    for await (const { item, tags } of stored.items()) {
      current = tags;
      const gold = join.take(item.key);
      yield gold === undefined ? item : { ...item, gold: gold && revised(item.gold, gold) };
    }
  }

  const { name, version, content_hash, provenance, findings } = dataset;
  const account = (): DatasetSummary => ({
    // What a team's experts wrote is not public, even about public cases.
    public: false,
    provenance: { ...provenance, labelled_from: { name, version, content_hash } },
    findings: [...findings.filter(({ title }) => title !== GOLD_FINDING), join.finding()],
  });
  const building = buildDataset(await share(stored), cases(), account, provenance['keep_ids'] ? key : undefined);
  return yield* withTags(building, () => current);
}
