function tally(labels: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
  return counts;
}

/** Of all the ways to take one label from each list, how many differ. */
function unlikePairs(first: readonly string[], second: readonly string[]): number {
  const counts = tally(second);
  return first.reduce((unlike, label) => unlike - (counts.get(label) ?? 0), first.length * second.length);
}

/** Cohen's kappa of two raters. Null with no pairs, or when both only ever gave the same one label. */
export function cohenKappa(pairs: readonly (readonly [string, string])[]): number | null {
  const byChance = unlikePairs(
    pairs.map(([first]) => first),
    pairs.map(([, second]) => second),
  );
  const observed = pairs.filter(([first, second]) => first !== second).length;
  return byChance > 0 ? 1 - (observed * pairs.length) / byChance : null;
}

/** Krippendorff's nominal alpha. A unit is the labels that one item got; those with fewer than two are left out. */
export function krippendorffAlpha(units: readonly (readonly string[])[]): number | null {
  const rated = units.filter((unit) => unit.length > 1);
  const labels = rated.flat();
  const byChance = unlikePairs(labels, labels);
  const observed = rated.reduce((sum, unit) => sum + unlikePairs(unit, unit) / (unit.length - 1), 0);
  return byChance > 0 ? 1 - (observed * (labels.length - 1)) / byChance : null;
}
