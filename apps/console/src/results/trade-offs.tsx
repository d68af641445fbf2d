import type { Run } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { Linked } from '../charts/interval';
import { Scatter } from '../charts/scatter';
import { cellTitle, isBuiltin } from '../runs/cell-name';
import { trialsPath, type Cell } from '../runs/paths';
import { useAddress } from '../shell/address';
import { Choice } from '../shell/choice';
import { Card } from '../shell/page';
import { Table } from '../shell/table';
import { duration, money, score } from '../text/format';

const AXES = [
  { axis: 'Cost of a conversation', format: money, of: (cell: Cell) => cell.cost_per_conversation_usd },
  { axis: 'Median time to the first token', format: duration, of: (cell: Cell) => cell.latency.first_token_p50_ms },
  { axis: 'Median time to the whole reply', format: duration, of: (cell: Cell) => cell.latency.total_p50_ms },
];

export function TradeOffs({ run }: { run: Run }): ReactNode {
  const [address, setAddress] = useAddress();
  const cells = run.cells.filter((cell) => !isBuiltin(cell));
  const metrics = run.metric_info.filter(
    ({ headline, name }) => headline && cells.some((cell) => cell.metrics[name]?.value != null),
  );
  const metric = metrics.find(({ name }) => name === address.metric) ?? metrics[0];
  if (!metric) return null;
  const charts = AXES.map(({ of, ...axis }) => ({
    ...axis,
    points: cells.flatMap((cell, index) => {
      const [x, y] = [of(cell), cell.metrics[metric.name]];
      return x === null || y?.value == null ? [] : [{ number: index + 1, title: cellTitle(cell), x, y }];
    }),
  })).filter(({ points }) => points.length > 1);
  const link = (cell: Cell, text: string, with_mark?: string): ReactNode => (
    <Linked to={trialsPath(run.id, { cell: run.cells.indexOf(cell), with_mark })}>{text}</Linked>
  );
  return (
    <Card
      title="Quality against cost and latency"
      about="The tutor’s own calls, timed under this run’s load."
      actions={
        <Choice
          label="Metric"
          options={metrics.map(({ name, title }) => ({ value: name, label: title }))}
          value={metric.name}
          onChange={(name) => setAddress({ metric: name })}
        />
      }
    >
      {charts.length > 0 && (
        <figure className="columns">
          {charts.slice(0, 2).map((chart) => (
            <Scatter key={chart.axis} metric={metric} {...chart} />
          ))}
        </figure>
      )}
      <Table
        label="Cost and latency"
        rows={cells}
        columns={[
          { title: 'Tutor', cell: (cell) => `${cells.indexOf(cell) + 1}. ${cellTitle(cell)}` },
          {
            title: metric.title,
            numeric: true,
            cell: (cell) => link(cell, score(cell.metrics[metric.name]?.value), metric.count),
          },
          ...AXES.map(({ axis, format, of }) => ({
            title: axis,
            numeric: true,
            cell: (cell: Cell) => link(cell, format(of(cell))),
          })),
        ]}
      />
    </Card>
  );
}
