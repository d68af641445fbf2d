import type { Run, TrialQuery } from '@tutorgauge/domain';
import { toQueryString } from '../shell/address';

export type Cell = Run['cells'][number];

export const FILTERS = ['cell', 'item', 'label', 'tag', 'stage', 'with_mark', 'without_mark'] as const;
export type Filter = Pick<Partial<TrialQuery>, (typeof FILTERS)[number]>;

export function trialsPath(runId: string, filter: Filter = {}): string {
  return `/runs/${runId}/trials${toQueryString(filter)}`;
}

export function trialPath(runId: string, position: number, filter: Filter = {}): string {
  return `/runs/${runId}/trials/${position}${toQueryString(filter)}`;
}

/** A cell as the API names it, which counts from 1. */
export function cellReference(runId: string, cell: number): string {
  return `${runId}:${cell + 1}`;
}
