import jStat from 'jstat';

const CHANCE_OF_SETTLING = 0.8;
const MOST_GROWTH = 1000;
/** Few clusters often understate the spread. In simulation, a forecast from 12 is enough about half the time. */
const FEW_CLUSTERS = 30;

/** How far the value would have to improve for a check to pass, and to worsen for it to fail. Negative once it does. */
export interface Gaps {
  toPass: number;
  toFail: number;
}

/**
 * How many more clusters would settle an inconclusive check four times in five, with a sentence that says so. Null when
 * a thousand times the data would not. `gapsAt` takes a growth in the number of clusters, and `unit` is their name.
 */
export function moreClusters(
  { clusters, error, unit }: { clusters: number; error: number; unit: string },
  gapsAt: (growth: number) => Gaps,
): { more: number; advice: string } | null {
  const isEnough = (more: number): boolean => {
    const growth = 1 + more / clusters;
    // The true value is not known, so new data can move today's value by nearly all of its standard error.
    return chanceOfSettling(gapsAt(growth), error * Math.sqrt(1 - 1 / growth)) >= CHANCE_OF_SETTLING;
  };
  let [tooFew, enough] = [0, clusters * MOST_GROWTH];
  if (!isEnough(enough)) return null;
  while (enough - tooFew > 1) {
    const middle = Math.floor((tooFew + enough) / 2);
    if (isEnough(middle)) enough = middle;
    else tooFew = middle;
  }
  // Rounded up to two significant digits, since it is a forecast.
  const step = 10 ** Math.max(0, String(enough).length - 2);
  const more = Math.ceil(enough / step) * step;
  const { toPass, toFail } = gapsAt(1 + more / clusters);
  const amount = `${more.toLocaleString('en')} more ${unit}${more === 1 ? '' : 's'}`;
  const likelier = toPass < toFail ? 'a pass' : 'a failure';
  const doubt = clusters < FEW_CLUSTERS ? ' A forecast from so few may fall short.' : '';
  return { more, advice: `About ${amount} like these would settle it, more likely as ${likelier}.${doubt}` };
}

function chanceOfSettling({ toPass, toFail }: Gaps, spread: number): number {
  const chance = (gap: number): number => (spread > 0 ? jStat.normal.cdf(-gap, 0, spread) : Number(gap < 0));
  return Math.min(1, chance(toPass) + chance(toFail));
}
