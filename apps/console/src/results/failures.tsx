import type { Run } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { MetricHeading, Score } from '../charts/interval';
import { CellName } from '../runs/cell-name';
import { trialsPath, type Cell } from '../runs/paths';
import { FailedCount } from '../runs/progress';
import { Card } from '../shell/page';
import { Table, type Column } from '../shell/table';
import { words } from '../text/format';
import { reword } from '../text/wording';

export function Failures({ run }: { run: Run }): ReactNode {
  const cells = run.cells.filter(({ failed }) => failed > 0);
  if (cells.length === 0) return null;
  const name: Column<Cell> = { title: 'Tutor', width: '22%', cell: (cell) => <CellName cell={cell} /> };
  const scores = run.metric_info
    .filter(({ headline, name }) => headline && cells.some((cell) => cell.metrics_with_failures?.[name]?.value != null))
    .map((metric): Column<Cell> => ({
      title: <MetricHeading metric={metric} />,
      cell: (cell) => (
        <Score
          estimate={cell.metrics_with_failures?.[metric.name]}
          range={metric.range}
          to={trialsPath(run.id, { cell: run.cells.indexOf(cell) })}
        />
      ),
    }));
  return (
    <Card
      title="Failures"
      about="A failed trial is in none of the scores. Here are the scores with each one counted as a miss, and the reasons."
    >
      <Table label="Scores with failures as misses" rows={cells} columns={[name, ...scores]} />
      <Table
        label="Reasons for failures"
        rows={cells.flatMap((cell) => cell.failures.map((failure) => ({ cell, ...failure })))}
        columns={[
          { ...name, cell: ({ cell }) => name.cell(cell) },
          { title: 'Who failed', cell: ({ role }) => words(role) },
          { title: 'Reason', cell: ({ reason }) => <span style={{ overflowWrap: 'anywhere' }}>{reword(reason)}</span> },
          {
            title: 'Trials',
            numeric: true,
            cell: ({ cell, count }) => <FailedCount runId={run.id} cell={run.cells.indexOf(cell)} failed={count} />,
          },
        ]}
      />
    </Card>
  );
}
