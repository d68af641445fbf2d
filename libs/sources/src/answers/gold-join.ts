import type { Finding } from '@tutorgauge/domain';
import { cohenKappa } from '@tutorgauge/stats';
import { DIAGNOSES, type Gold } from '@tutorgauge/tasks/longterm';
import { z } from 'zod';

const MAX_NOTES = 100;
export const GOLD_FINDING = 'Gold';

export const GoldText = z.string().max(20_000);
export const FilledText = GoldText.regex(/\S/, 'should not be empty');

export function memorySchema(answer: z.ZodType<string>): z.ZodType<Gold['memory']> {
  return z
    .array(z.object({ query: FilledText, answer }))
    .refine(({ length }) => length === 0 || length === 3, 'should hold three questions, or none');
}

/** One opinion of one case. */
export interface GoldRow {
  key: string;
  /** For a finding, so it holds no file's or person's name. */
  place: string;
  /** The expert's name; or else the number of the file, in which each row for a case is another expert's. */
  annotator: string | number;
  gold: Gold;
}

function capped(notes: string[]): string[] {
  return notes.length > MAX_NOTES ? [...notes.slice(0, MAX_NOTES), `And ${notes.length - MAX_NOTES} more.`] : notes;
}

/** A named expert has one vote: their later row replaces the earlier. */
function keepLatest(rows: GoldRow[]): GoldRow[] {
  return [...new Map(rows.map((row) => [typeof row.annotator === 'string' ? row.annotator : row, row])).values()];
}

/** The diagnosis with most votes, or null on a tie. Its texts come from the first of its rows that has them. */
function decideGold(rows: GoldRow[]): Gold | null {
  const [first = [], second = []] = DIAGNOSES.map((label) => rows.filter(({ gold }) => gold.diagnosis === label)).sort(
    (a, b) => b.length - a.length,
  );
  if (first.length === second.length) return null;
  const agreeing = first.map(({ gold }) => gold);
  const chosen = agreeing.find(({ content }) => content) ?? agreeing[0];
  const memory = [chosen, ...agreeing].find((gold) => gold?.memory.length)?.memory ?? [];
  return chosen ? { ...chosen, memory } : null;
}

/** Gives each case its gold, and keeps account of what did not join and where experts differed. */
export class GoldJoin {
  private readonly rows = new Map<string, GoldRow[]>();
  /** By first appearance, so that an expert is on the same side of every pair that kappa compares. */
  private readonly ranks = new Map<GoldRow['annotator'], number>();
  private readonly pairs: [string, string][] = [];
  private readonly unresolved: string[] = [];
  private labelled = 0;
  private arbitrated = 0;

  constructor(rows: GoldRow[]) {
    for (const row of rows) {
      if (!this.rows.get(row.key)?.push(row)) this.rows.set(row.key, [row]);
      if (!this.ranks.has(row.annotator)) this.ranks.set(row.annotator, this.ranks.size);
    }
  }

  /** Undefined when no row has either key. `rawKey` holds the student's real id, and `key` the stored one. */
  take(key: string, rawKey = key): Gold | null | undefined {
    const rows = keepLatest([...new Set([rawKey, key])].flatMap((each) => this.rows.get(each) ?? []));
    this.rows.delete(rawKey);
    this.rows.delete(key);

    if (!rows.length) return undefined;
    // A model's row has no vote beside an expert's.
    const voters = rows.filter(({ gold }) => gold.source === 'experts');
    const gold = decideGold(voters.length ? voters : rows);
    if (gold) this.labelled++;
    else this.unresolved.push(`Unresolved: case ${key} (${capped(rows.map(({ place }) => place)).join('; ')}).`);
    const rank = ({ annotator }: GoldRow): number => this.ranks.get(annotator) ?? 0;
    const pair = voters.slice(0, 2).sort((a, b) => rank(a) - rank(b));
    const [one, other] = pair.map((row) => row.gold.diagnosis);
    if (one && other) {
      this.pairs.push([one, other]);
      if (gold && one !== other) this.arbitrated++;
    }
    return gold;
  }

  /** To be asked after every case was. */
  finding(): Finding {
    const unmatched = [...this.rows.values()].flat().map(({ place }) => `No case matches ${place}.`);
    const advice =
      'A _key matches only the same student id and last wrong answer, with the same question text and time.';
    const remedy = "An unresolved case stays unlabelled. Add another expert's row to break the tie.";
    return {
      title: GOLD_FINDING,
      figures: {
        labelled: this.labelled,
        unmatched_rows: unmatched.length,
        labelled_twice: this.pairs.length,
        arbitrated: this.arbitrated,
        unresolved: this.unresolved.length,
        kappa: cohenKappa(this.pairs),
      },
      notes: [
        ...(unmatched.length ? [...capped(unmatched), advice] : []),
        ...(this.unresolved.length ? [...capped(this.unresolved), remedy] : []),
      ],
    };
  }
}
