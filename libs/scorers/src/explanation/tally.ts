import type { Explanation, Pattern, PatternAssignment } from '@tutorgauge/domain';

const QUOTATIONS_SHOWN = 3;

/** Counts each pattern's trials. One that no trial was assigned to is left out. */
export function tallyPatterns(
  patterns: Pattern[],
  assignments: PatternAssignment[],
): Pick<Explanation, 'read' | 'patterns' | 'others'> {
  const counted = patterns.map((pattern, index) => {
    const own = assignments.filter((one) => one.pattern === index);
    const quoted = own.flatMap(({ position, turn, quotation }) =>
      quotation === null || turn === null ? [] : { position, turn, quotation },
    );
    // Different words say more than the same words three times.
    const firsts = new Set(new Map(quoted.toReversed().map((one) => [one.quotation, one])).values());
    const quotations = quoted.toSorted((a, b) => Number(firsts.has(b)) - Number(firsts.has(a)));
    const trials = own.map(({ position }) => position);
    return { ...pattern, count: own.length, trials, quotations: quotations.slice(0, QUOTATIONS_SHOWN) };
  });
  return {
    read: assignments.length,
    patterns: counted.filter(({ count }) => count > 0).sort((a, b) => b.count - a.count),
    others: assignments.filter(({ pattern }) => pattern === null).map(({ position }) => position),
  };
}
