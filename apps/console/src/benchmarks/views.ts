import { longtermViews } from '../longterm/views';
import { momentsViews } from '../moments/views';
import type { BenchmarkViews } from './benchmark-views';

const VIEWS: Record<string, BenchmarkViews> = { moments: momentsViews, longterm: longtermViews };

export function viewsOf(benchmark: string): BenchmarkViews {
  const views = VIEWS[benchmark];
  if (!views)
    throw new Error(`The console has no views for the benchmark “${benchmark}”. Use the command line to read it.`);
  return views;
}
