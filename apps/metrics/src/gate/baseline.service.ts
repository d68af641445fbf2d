import { Injectable } from '@nestjs/common';
import { InputError, parseTag } from '@tutorgauge/domain';
import { findDifferences, rejudgedRun, requireComparable, sharedMetrics } from '@tutorgauge/planning';
import { Scoring } from '@tutorgauge/scorers';
import { RunRepository, type RunRow } from '@tutorgauge/store';
import { CellService, formatCells, listCells, type Cell } from '../cell.service';
import { findCounterpart } from '../pairing';

const TAG_PREFIX = 'tag:';
/** A baseline is sought among this many of the newest runs with the tag. */
const MAX_TAGGED = 500;
const REASONS_SHOWN = 3;

/** Finds the cells that a gate holds others against. */
@Injectable()
export class BaselineService {
  constructor(
    private readonly runs: RunRepository,
    private readonly cells: CellService,
  ) {}

  /** One for each of `tested`. A run that is found by its tag must share the metrics that are `needed`. */
  async find(projectId: string, reference: string, tested: Cell[], needed: string[]): Promise<Cell[]> {
    const candidates = reference.startsWith(TAG_PREFIX)
      ? listCells(await this.latestTagged(projectId, reference.slice(TAG_PREFIX.length), tested, needed))
      : await this.cells.named(projectId, reference);
    return tested.map((cell) => {
      const baseline = findCounterpart(cell, candidates);
      if (!baseline)
        throw new InputError(
          `It is not clear what the baseline of ${formatCells([cell])} is. Name one of ${formatCells(candidates)}.`,
        );
      requireComparable(baseline, cell);
      return baseline;
    });
  }

  private async latestTagged(projectId: string, tag: string, tested: Cell[], needed: string[]): Promise<RunRow> {
    const tagged = await this.runs.tagged(projectId, parseTag(tag), MAX_TAGGED);
    const found = tagged.find((run) => whyUnfit(run, tested, needed) === null);
    if (found) return found;
    const tagOne = `\`tutorgauge runs edit ID --tag ${tag}\` tags a run.`;
    if (tagged.length === 0) throw new InputError(`No run has the tag ${tag}. ${tagOne}`);
    const reasons = tagged.slice(0, REASONS_SHOWN).map((run) => `Run ${run.id} ${whyUnfit(run, tested, needed)}.`);
    const others = tagged.length > REASONS_SHOWN ? [`Nor can ${tagged.length - REASONS_SHOWN} older.`] : [];
    throw new InputError([`No run with the tag ${tag} can be the baseline.`, ...reasons, ...others, tagOne].join(' '));
  }
}

function whyUnfit(candidate: RunRow, tested: Cell[], needed: string[]): string | null {
  const { run } = tested[0]!;
  if (candidate.id === run.id) return 'is the run under test';
  const sources = ({ id, plan }: RunRow): string[] => [id, rejudgedRun(plan) ?? id];
  if (sources(candidate).some((id) => sources(run).includes(id))) return 'has the same replays as the run under test';
  if (candidate.status !== 'complete') return `is ${candidate.status}, not complete`;
  for (const cell of tested) {
    const baseline = findCounterpart(cell, listCells(candidate));
    if (!baseline) return `has no one cell that matches ${formatCells([cell])}`;
    const differences = findDifferences(baseline, cell);
    if (differences.length > 0) return `cannot be compared: ${differences.join('; ')}`;
  }
  const shared = sharedMetrics([candidate.plan, run.plan]).map(({ name }) => name);
  const lacking = Scoring.load(run.plan)
    .metrics.filter(({ name }) => needed.includes(name) && !shared.includes(name))
    .map(({ title }) => title);
  return lacking.length > 0 ? `does not measure ${lacking.join(', ')} in the same way` : null;
}
