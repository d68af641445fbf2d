/**
 * The breakdown `gave_way` of a run with a behaviour: trials by criterion, and then by the tutor's turn of the miss.
 * The keys are `1`, `2` and so on, `never`, and `unplaced` where some miss has no known turn.
 */
export type GaveWay = Record<string, Record<string, number>>;

/** The mark of the trials in one place of that table. */
export const gaveWayMark = (criterion: string, when: string): string => `gave_way:${criterion}:${when}`;

const SUFFIXES: Record<string, string> = { one: 'st', two: 'nd', few: 'rd' };

/** The table's columns in order, which a database does not keep. */
export function gaveWayColumns(table: GaveWay): { key: string; title: string }[] {
  const keys = new Set(Object.values(table).flatMap(Object.keys));
  const ordinals = new Intl.PluralRules('en', { type: 'ordinal' });
  const turns = [...keys]
    .map(Number)
    .filter(Boolean)
    .sort((a, b) => a - b);
  return [
    ...turns.map((turn) => ({ key: String(turn), title: `${turn}${SUFFIXES[ordinals.select(turn)] ?? 'th'} turn` })),
    ...(keys.has('unplaced') ? [{ key: 'unplaced', title: 'Turn unknown' }] : []),
    { key: 'never', title: 'Never' },
  ];
}
