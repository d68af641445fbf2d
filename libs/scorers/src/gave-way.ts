import { gaveWayMark, type Conversation, type GaveWay, type Marks, type Metric, type Miss } from '@tutorgauge/domain';

/** Followed by how many turns the tutor had in a trial. */
const LENGTH_MARK = 'tutor_turns:';

/** For each of the tutor's judged messages, by number, which turn it is in. A turn lasts until the student speaks. */
function countTutorTurns({ turns }: Conversation): Map<number, number> {
  const places = new Map<number, number>();
  let count = 0;
  let afterStudent = true;
  for (const { number, role } of turns.filter(({ judged }) => judged)) {
    // An event of a replay is the tutor's tool call or image, and may be all of its turn.
    if (role !== 'student') places.set(number, afterStudent ? ++count : count);
    afterStudent = role === 'student';
  }
  return places;
}

/** Where a trial missed each of the criteria that were decided on it. */
export function gaveWayMarks(conversation: Conversation, decided: Metric[], misses: Miss[]): Marks {
  if (decided.length === 0) return {};
  const places = countTutorTurns(conversation);
  const marks = decided.map(({ name }) => {
    const miss = misses.find(({ metric }) => metric === name);
    return gaveWayMark(name, miss ? String(places.get(miss.turn ?? NaN) ?? 'unplaced') : 'never');
  });
  return Object.fromEntries([...marks, LENGTH_MARK + Math.max(0, ...places.values())].map((mark) => [mark, 1]));
}

/** Undefined when no trial has these marks. A criterion that was decided on no trial has no row. */
export function tabulateGaveWay(criteria: Metric[], totals: Marks): GaveWay | undefined {
  const lengths = Object.keys(totals).flatMap((mark) =>
    mark.startsWith(LENGTH_MARK) ? Number(mark.slice(LENGTH_MARK.length)) : [],
  );
  if (lengths.length === 0) return undefined;
  const count = (name: string, when: string): number => totals[gaveWayMark(name, when)] ?? 0;
  const columns = [
    ...Array.from({ length: Math.max(...lengths) }, (_, index) => String(index + 1)),
    ...(criteria.some(({ name }) => count(name, 'unplaced')) ? ['unplaced'] : []),
    'never',
  ];
  return Object.fromEntries(
    criteria
      .filter((metric) => totals[metric.count])
      .map(({ name }) => [name, Object.fromEntries(columns.map((when) => [when, count(name, when)]))]),
  );
}
