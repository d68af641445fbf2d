import type { Gate, Miss } from '@tutorgauge/domain';

/** With these, a gate's Markdown has room in one comment on a pull request. */
const MOST_LISTED = 100;
const LONGEST_TEXT = 300;

const shorten = (text: string | null): string | null =>
  text && text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT).toWellFormed()}…` : text;

/** Fills in the quotations of a gate's listed misses. Where there are too many, the checks that fail keep theirs. */
export async function addEvidence({ cells }: Gate, readMisses: (position: number) => Promise<Miss[]>): Promise<void> {
  const checks = cells.flatMap((cell) => cell.checks).filter(({ misses }) => misses?.listed.length);
  checks.sort((a, b) => Number(a.holds) - Number(b.holds));
  const each = Math.max(1, Math.floor(MOST_LISTED / checks.length));
  for (const [place, { metric, misses }] of checks.entries()) {
    misses!.listed.splice(place < MOST_LISTED ? each : 0);
    for (const listed of misses!.listed.filter(({ cause }) => cause === 'missed')) {
      const found = (await readMisses(listed.position)).find((miss) => miss.metric === metric);
      if (found)
        Object.assign(listed, { turn: found.turn, quotation: shorten(found.quotation), note: shorten(found.note) });
    }
  }
}
