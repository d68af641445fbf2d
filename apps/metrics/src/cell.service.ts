import { Injectable } from '@nestjs/common';
import {
  CACHE_LIFETIME,
  InputError,
  type CellComparison,
  type Counts,
  type Marks,
  type PlannedCell,
} from '@tutorgauge/domain';
import type { RunCell } from '@tutorgauge/planning';
import { sumMarks } from '@tutorgauge/stats';
import { RunRepository, TrialRepository, type RunRow } from '@tutorgauge/store';
import { LRUCache } from 'lru-cache';

export type Cell = RunCell<RunRow>;

/** One item's marks in a cell, summed over its scored repeats. */
export interface ScoredItem {
  cluster: string;
  label: string;
  /** Its position in the dataset. */
  item: number;
  marks: Marks;
  /** Its scored trials, each with its own marks. */
  trials: { position: number; marks: Marks }[];
}

export interface ScoredCell extends Cell {
  counts: Counts;
  /** By the item's key. */
  items: Map<string, ScoredItem>;
}

const CACHED_TRIALS = 100_000;

export const getPlannedCell = ({ run, index }: Cell): PlannedCell => run.plan.cells[index]!;

export const listCells = (run: RunRow): Cell[] => run.plan.cells.map((_, index) => ({ run, index }));

export function cellView(cell: Cell, counts: Counts): CellComparison['a'] {
  const { tutor, mode } = getPlannedCell(cell);
  const { planned, scored, failed } = counts;
  const { id, name, tags } = cell.run;
  return { run_id: id, name, tags, cell: cell.index, tutor: tutor.name, mode: mode.name, planned, scored, failed };
}

export function formatCells(cells: Cell[]): string {
  return cells
    .map(
      (cell) =>
        `${cell.run.id}:${cell.index + 1} (${getPlannedCell(cell).tutor.name}, ${getPlannedCell(cell).mode.name})`,
    )
    .join(', ');
}

/** Finds the cells that a user names, and reads their marks. */
@Injectable()
export class CellService {
  private readonly finished = new LRUCache<string, Pick<ScoredCell, 'counts' | 'items'>>({
    maxSize: CACHED_TRIALS,
    ...CACHE_LIFETIME,
    sizeCalculation: ({ counts }) => counts.scored + 1,
  });

  constructor(
    private readonly runs: RunRepository,
    private readonly trials: TrialRepository,
  ) {}

  async named(projectId: string, reference: string): Promise<Cell[]> {
    const [id = '', ...rest] = reference.split(':');
    const all = listCells(await this.runs.get(projectId, id));
    if (rest.length === 0) return all;
    const chosen = all.filter((cell) => {
      const { tutor, mode } = getPlannedCell(cell);
      return [String(cell.index + 1), tutor.name, mode.name, `${tutor.name}:${mode.name}`].includes(rest.join(':'));
    });
    if (chosen.length === 0)
      throw new InputError(`Run ${id} has no cell "${rest.join(':')}". It has ${formatCells(all)}.`);
    return chosen;
  }

  async scored(cell: Cell): Promise<ScoredCell> {
    const { id, finished_at, erased_trials } = cell.run;
    const key = `${id} ${cell.index} ${finished_at?.getTime()} ${erased_trials.length}`;
    const read = this.finished.get(key) ?? (await this.read(cell));
    if (finished_at) this.finished.set(key, read);
    return { ...cell, ...read };
  }

  private async read({ run, index }: Cell): Promise<Pick<ScoredCell, 'counts' | 'items'>> {
    const counts = { planned: 0, scored: 0, failed: 0 };
    const items = new Map<string, ScoredItem>();
    for await (const { key, cluster, label, item, position, stage, marks } of this.trials.outcomes(run, index)) {
      counts.planned++;
      if (stage === 'scored' || stage === 'failed') counts[stage]++;
      if (!marks) continue;
      const earlier = items.get(key);
      earlier?.trials.push({ position, marks });
      if (earlier) earlier.marks = sumMarks([earlier.marks, marks]);
      else items.set(key, { cluster, label, item, marks, trials: [{ position, marks }] });
    }
    return { counts, items };
  }
}
