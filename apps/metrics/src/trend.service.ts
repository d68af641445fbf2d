import { Injectable } from '@nestjs/common';
import { InputError, isBuiltin, type Caveat, type Trend, type TrendPoint, type TrendRequest } from '@tutorgauge/domain';
import { findTrendLines, listTrendMetrics, type TrendLine } from '@tutorgauge/planning';
import { metricInfo } from '@tutorgauge/scorers';
import { addMarks, periodStart, trendPoints, type PeriodTotals } from '@tutorgauge/stats';
import { RunRepository, TaggedTrialRepository } from '@tutorgauge/store';

/** These keep a trend within one bus message. */
const MOST_LINES = 8;
const MOST_PERIODS = 200;

const conversations = (count: number): string =>
  `${Math.round(count).toLocaleString('en')} conversation${count === 1 ? '' : 's'}`;

const toCaveats = (texts: Record<string, string | false>): Caveat[] =>
  Object.entries(texts).flatMap(([code, text]) => (text ? { code, text } : []));

/** A metric over time, across the conversations that a project has scored. */
@Injectable()
export class TrendService {
  constructor(
    private readonly runs: RunRepository,
    private readonly trials: TaggedTrialRepository,
  ) {}

  async trend(projectId: string, request: TrendRequest): Promise<Trend> {
    const runs = await this.runs.observing(projectId);
    if (runs.length === 0)
      throw new InputError('This project has no scored conversations yet. `tutorgauge score` scores a log.');
    const all = findTrendLines(runs, request.metric);
    if (all.length === 0) {
      const known = listTrendMetrics(runs).map(({ name }) => name);
      throw new InputError(`No conversation was scored on "${request.metric}". Choose from ${known.join(', ')}.`);
    }
    if (request.from && request.to && request.from > request.to)
      throw new InputError(`The first day, ${request.from}, is after the last, ${request.to}.`);

    const lastUse = ({ runIds }: TrendLine): number => runs.findIndex(({ id }) => id === runIds.at(-1));
    const recent = all.toSorted((a, b) => lastUse(b) - lastUse(a)).slice(0, MOST_LINES);
    const lines = all.filter((line) => recent.includes(line));
    const drawn = [];
    for (const line of lines) drawn.push(await this.draw(line, request));
    const points = drawn.flatMap((line) => line.points);
    const isFiltered = Boolean(Object.keys(request.where).length > 0 || request.from || request.to);
    const caveats = toCaveats({
      no_match: points.length === 0 && isFiltered && 'No judged conversation has these tags and dates.',
      several_lines:
        lines.length > 1 && 'The rubric or the judge differs between lines, so compare points only within a line.',
      older_lines: all.length > lines.length && `Of ${all.length} lines, these are the ${MOST_LINES} last used.`,
    });
    return {
      metric: metricInfo(recent[0]!.metric),
      by: request.by,
      points,
      lines: lines.map(({ name, runIds }) => ({ name, run_id: runIds.at(-1)! })),
      caveats: [...caveats, ...drawn.flatMap((line) => line.caveats)],
    };
  }

  private async draw(line: TrendLine, request: TrendRequest): Promise<{ points: TrendPoint[]; caveats: Caveat[] }> {
    const { name, metric } = line;
    const byStart = new Map<string, PeriodTotals>();
    const leftOut = { undated: 0, undecided: 0 };
    for (const { day, cluster, sum, count, undecided } of await this.trials.totalsByDay(line.runIds, metric, request)) {
      const start = day && periodStart(day, request.by);
      leftOut.undecided += undecided;
      if (!start) leftOut.undated += count;
      if (!start || count === 0) continue;
      if (!byStart.has(start)) byStart.set(start, { start, clusters: new Map() });
      const { clusters } = byStart.get(start)!;
      clusters.set(cluster, addMarks(clusters.get(cluster) ?? {}, { [metric.sum]: sum, [metric.count]: count }));
    }
    const periods = [...byStart.values()].sort((a, b) => (a.start < b.start ? -1 : 1));
    const points = trendPoints(metric, periods.slice(-MOST_PERIODS)).map(
      ({ start, value, low, high, n, fall }): TrendPoint => ({ line: name, start, value: value!, low, high, n, fall }),
    );
    const { undated, undecided } = leftOut;
    const caveats = toCaveats({
      builtin_judge: isBuiltin(line.judge) && `${name}: the built-in rules find only plain faults.`,
      undated: undated > 0 && `${name}: the line leaves out ${conversations(undated)} with no date.`,
      undecided:
        undecided > 0 && `${name}: the line leaves out ${conversations(undecided)} that the judge could not decide.`,
      older_periods:
        periods.length > MOST_PERIODS &&
        `${name}: these are the last ${MOST_PERIODS} ${request.by}s. Choose an earlier last day to see more.`,
    });
    return { points, caveats };
  }
}
