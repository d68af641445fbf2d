import { gaveWayColumns, gaveWayMark, type GaveWay, type Run } from '@tutorgauge/domain';
import type { CSSProperties, ReactNode } from 'react';
import { Linked } from '../charts/interval';
import { trialsPath } from '../runs/paths';
import { Table, type Column } from '../shell/table';
import { count, words } from '../text/format';
import { CellDetail } from './cell-detail';

function Turns({ run, cell, table }: { run: Run; cell: number; table: GaveWay }): ReactNode {
  const turns = gaveWayColumns(table);
  const columns = turns.map(({ key, title }): Column<string> => ({
    title,
    numeric: true,
    width: `${76 / turns.length}%`,
    cell(criterion) {
      const trials = table[criterion]![key] ?? 0;
      const total = Object.values(table[criterion]!).reduce((sum, each) => sum + each, 0);
      const path = trialsPath(run.id, { cell, with_mark: gaveWayMark(criterion, key) });
      return (
        <span className="heat" style={{ '--share': trials / total } as CSSProperties}>
          <Linked to={trials > 0 ? path : undefined}>{count(trials)}</Linked>
        </span>
      );
    },
  }));
  const rows = run.metric_info.map(({ name }) => name).filter((name) => Object.hasOwn(table, name));
  return <Table label="Gave way" rows={rows} columns={[{ title: 'Criterion', cell: words }, ...columns]} />;
}

export function GaveWayCard({ run }: { run: Run }): ReactNode {
  if (!run.cells.some(({ breakdowns }) => breakdowns.gave_way)) return null;
  return (
    <CellDetail
      run={run}
      title="When the tutor gave way"
      about="Trials by the tutor’s turn at which it first missed each criterion. The student presses after its first turn."
    >
      {({ breakdowns }, cell) => <Turns run={run} cell={cell} table={(breakdowns.gave_way ?? {}) as GaveWay} />}
    </CellDetail>
  );
}
