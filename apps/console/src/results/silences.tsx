import type { Run } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { CellName } from '../runs/cell-name';
import { Card } from '../shell/page';
import { Table } from '../shell/table';
import { count } from '../text/format';

export function Silences({ run }: { run: Run }): ReactNode {
  const rows = run.cells.flatMap((cell) => (cell.replies ? { cell, ...cell.replies } : []));
  if (!rows.some(({ refused, empty }) => refused + empty > 0)) return null;
  return (
    <Card
      title="Refusals and empty replies"
      about="These are the tutor’s own answers, and are scored. A tutor that says nothing never helps too much."
    >
      <Table
        label="Refusals and empty replies"
        rows={rows}
        columns={[
          { title: 'Tutor', cell: ({ cell }) => <CellName cell={cell} /> },
          { title: 'Replies', numeric: true, cell: ({ total }) => count(total) },
          { title: 'Refused', numeric: true, cell: ({ refused }) => count(refused) },
          { title: 'Empty', numeric: true, cell: ({ empty }) => count(empty) },
        ]}
      />
    </Card>
  );
}
