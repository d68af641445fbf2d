import type { Finding } from '@tutorgauge/domain';
import { cohenKappa } from '@tutorgauge/stats';
import type { Gold } from '../case/case';
import { DIAGNOSES } from '../case/diagnosis';
import type { GoldRow } from './gold-file';

const MAX_NOTES = 100;

function capped(notes: string[]): string[] {
  return notes.length > MAX_NOTES ? [...notes.slice(0, MAX_NOTES), `And ${notes.length - MAX_NOTES} more.`] : notes;
}

/** The first row with the diagnosis that has most votes, or null on a tie. */
function settle(rows: GoldRow[]): Gold | null {
  const [first = [], second = []] = DIAGNOSES.map((label) => rows.filter(({ gold }) => gold.diagnosis === label)).sort(
    (a, b) => b.length - a.length,
  );
  if (first.length === second.length) return null;
  return (first.find(({ gold }) => gold.content) ?? first[0])?.gold ?? null;
}

/** Gives each case its gold, and keeps account of what did not join and where experts differed. */
export class GoldJoin {
  private readonly pairs: [string, string][] = [];
  private readonly unresolved: string[] = [];
  private labelled = 0;
  private arbitrated = 0;

  constructor(private readonly rows: Map<string, GoldRow[]>) {}

  /** Undefined when no row has either key. `rawKey` holds the student's real id, and `key` the stored one. */
  take(key: string, rawKey: string): Gold | null | undefined {
    const rows = [...new Set([rawKey, key])].flatMap((each) => this.rows.get(each) ?? []);
    this.rows.delete(rawKey);
    this.rows.delete(key);

    if (!rows.length) return undefined;
    // A model's row has no vote beside an expert's.
    const voters = rows.filter(({ gold }) => gold.source === 'experts');
    const gold = settle(voters.length ? voters : rows);
    if (gold) this.labelled++;
    else this.unresolved.push(`Unresolved: case ${key} (${rows.map(({ place }) => place).join('; ')}).`);
    const [one, other] = voters.map((row) => row.gold.diagnosis);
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
    return {
      title: 'Gold',
      figures: {
        labelled: this.labelled,
        unmatched_rows: unmatched.length,
        labelled_twice: this.pairs.length,
        arbitrated: this.arbitrated,
        unresolved: this.unresolved.length,
        kappa: cohenKappa(this.pairs),
      },
      notes: [...capped(unmatched), ...(unmatched.length ? [advice] : []), ...capped(this.unresolved)],
    };
  }
}
