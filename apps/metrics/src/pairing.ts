import { InputError, type Caveat } from '@tutorgauge/domain';
import { addMarks, type PairedCluster } from '@tutorgauge/stats';
import type { RunRow } from '@tutorgauge/store';
import { caveatsOf, identityOf, modelIdentity } from '@tutorgauge/runtime';
import { partsOf, type Cell, type ScoredCell, type ScoredItem } from './cell.service';

/** One thing that two results must share: its identity, and how to say it. */
export type Conditions = Record<string, { id: string; text: string }>;

/** What must be the same before two results can be compared at all. The human reference has no student. */
export function conditionsOf({ dataset, plan }: RunRow, hasStudent = true): Conditions {
  const { student, judge, scorer, prompt_hashes } = plan;
  const named = (text: string, id: string): Conditions[string] => ({ id, text });
  return {
    dataset: named(`${dataset.name}@${dataset.version}`, plan.dataset_hash),
    ...(student &&
      hasStudent && { student: named(student.name, identityOf([modelIdentity(student), prompt_hashes.players])) }),
    scorer: named(`${scorer.name} v${scorer.version}`, identityOf([scorer, prompt_hashes.scorer])),
    judge: named(judge.name, modelIdentity(judge)),
  };
}

export const isReference = (cell: Cell): boolean =>
  partsOf(cell).tutor.provider === 'builtin' && partsOf(cell).tutor.id === 'human';

export function requireComparable(a: Cell, b: Cell): void {
  const [first, second] = [conditionsOf(a.run, !isReference(a)), conditionsOf(b.run, !isReference(b))];
  const differences = Object.entries(first).flatMap(([name, { id, text }]) => {
    const other = second[name];
    if (!other || other.id === id) return [];
    return `the ${name} differs (${text} and ${other.text === text ? 'the same with other content, parameters or prompts' : other.text})`;
  });
  if (differences.length === 0) return;
  const remedy = 'Run both the same way; `tutorgauge runs rejudge` gives stored replays another judge or scorer.';
  throw new InputError(`Runs ${a.run.id} and ${b.run.id} cannot be compared: ${differences.join('; ')}. ${remedy}`);
}

/** The cell among `candidates` that is `cell`'s counterpart: the only one, or the only one with its tutor or mode. */
export function counterpartOf(cell: Cell, candidates: Cell[]): Cell | undefined {
  const { tutor, mode } = partsOf(cell);
  const sameTutor = (other: Cell): boolean => partsOf(other).tutor.name === tutor.name;
  const sameMode = (other: Cell): boolean => partsOf(other).mode.name === mode.name;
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

/** What a reader of a decision about these runs must know, each thing once. */
export function caveatsAbout(runs: RunRow[]): Caveat[] {
  const caveats = runs.flatMap(caveatsOf);
  if (new Set(runs.map(({ plan }) => identityOf({ ...plan.settings, taxonomy: null }))).size > 1) {
    caveats.push({
      code: 'settings_differ',
      text: 'The runs differ in turns or history options, which can itself move a score.',
    });
  }
  for (const { id, finished_at } of runs) {
    if (!finished_at)
      caveats.push({ code: 'unfinished', text: `Run ${id} has not finished, so only its scored trials count.` });
  }
  return [...new Map(caveats.map((caveat) => [caveat.text, caveat])).values()];
}
