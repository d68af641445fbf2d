import type { Estimate, MetricInfo } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { trialsPath } from '../runs/paths';
import { Table, type Column } from '../shell/table';
import { Explanations, MetricHeading, Score } from './interval';

export interface ScoreRow {
  name: ReactNode;
  metrics: Record<string, Estimate>;
  /** Where its trials are. */
  source?: { runId: string; cell: number; tag?: string };
  /** A human row is also drawn as a line through the others. */
  kind: 'tutor' | 'human' | 'reference';
}

interface ScoreTableProps<Row> {
  label: string;
  /** What the rows are. */
  corner?: string;
  metrics: MetricInfo[];
  rows: Row[];
  after?: Column<Row>[];
}

const MOST_COLUMNS = 5;

/** Tables of even width, each narrow enough for its intervals to be read. */
export function splitColumns(metrics: MetricInfo[]): MetricInfo[][] {
  const length = Math.ceil(metrics.length / MOST_COLUMNS);
  const width = Math.ceil(metrics.length / length);
  return Array.from({ length }, (_, index) => metrics.slice(index * width, (index + 1) * width));
}

/** A chart that is also a table: a row for each tutor, a scale for each metric, and what the metrics mean. */
export function ScoreTable<Row extends ScoreRow>({
  label,
  corner = 'Tutor',
  metrics,
  rows,
  after = [],
}: ScoreTableProps<Row>): ReactNode {
  const human = rows.find(({ kind }) => kind === 'human');
  // References step back only where there is a tutor to step back from.
  const hasTutor = rows.some(({ kind }) => kind === 'tutor');
  const shown = metrics.filter(({ name }) => rows.some((row) => row.metrics[name]?.value != null));
  const missing = metrics.filter((metric) => !shown.includes(metric));
  // A row with no scored trial would give that as the reason for every metric.
  const telling = rows.find((row) => Object.values(row.metrics).some(({ value }) => value !== null)) ?? rows[0];
  const columns = shown.map((metric): Column<Row> => ({
    title: <MetricHeading metric={metric} />,
    width: `${(after.length > 0 ? 60 : 78) / shown.length}%`,
    cell: ({ metrics, source, kind }) => (
      <Score
        estimate={metrics[metric.name]}
        range={metric.range}
        mark={human?.metrics[metric.name]?.value}
        reference={hasTutor && kind !== 'tutor'}
        to={source && trialsPath(source.runId, { cell: source.cell, tag: source.tag, with_mark: metric.count })}
      />
    ),
  }));
  return (
    <>
      <Table label={label} rows={rows} columns={[{ title: corner, cell: ({ name }) => name }, ...columns, ...after]} />
      <Explanations
        metrics={metrics}
        notes={Object.fromEntries(missing.map(({ name }) => [name, telling?.metrics[name]?.reason]))}
      />
    </>
  );
}
