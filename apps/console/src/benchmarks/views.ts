import { conversationsViews } from '../live/views';
import { longtermViews } from '../longterm/views';
import { momentsViews } from '../moments/views';
import type { BenchmarkViews } from './benchmark-views';
import { generalViews } from './general-views';

const VIEWS: Record<string, BenchmarkViews> = {
  moments: momentsViews,
  longterm: longtermViews,
  conversations: conversationsViews,
};

export function getViews(benchmark: string): BenchmarkViews {
  return VIEWS[benchmark] ?? generalViews;
}
