import { addMarks, type PairedCluster } from '@tutorgauge/stats';
import { getPlannedCell, type Cell, type ScoredCell, type ScoredItem } from './cell.service';

/** The cell among `candidates` that is `cell`'s counterpart: the only one, or the only one with its tutor or mode. */
export function findCounterpart(cell: Cell, candidates: Cell[]): Cell | undefined {
  const { tutor, mode } = getPlannedCell(cell);
  const sameTutor = (other: Cell): boolean => getPlannedCell(other).tutor.name === tutor.name;
  const sameMode = (other: Cell): boolean => getPlannedCell(other).mode.name === mode.name;
  const tests = [
    (): boolean => true,
    (other: Cell): boolean => sameTutor(other) && sameMode(other),
    sameTutor,
    sameMode,
  ];
  return tests.map((test) => candidates.filter(test)).find((found) => found.length === 1)?.[0];
}

export function pairedItems(a: ScoredCell, b: ScoredCell): { key: string; a: ScoredItem; b: ScoredItem }[] {
  return [...a.items].flatMap(([key, item]) => {
    const other = b.items.get(key);
    return other ? { key, a: item, b: other } : [];
  });
}

export function pairedClusters(a: ScoredCell, b: ScoredCell): PairedCluster[] {
  const clusters = new Map<string, PairedCluster>();
  for (const pair of pairedItems(a, b)) {
    const cluster = clusters.get(pair.a.cluster) ?? { a: {}, b: {} };
    clusters.set(pair.a.cluster, { a: addMarks(cluster.a, pair.a.marks), b: addMarks(cluster.b, pair.b.marks) });
  }
  return [...clusters.values()];
}
