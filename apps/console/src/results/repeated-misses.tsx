import { REPEAT_OUTCOMES, repeatMark, type RepeatedMisses, type Run } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { Linked } from '../charts/interval';
import { CellName } from '../runs/cell-name';
import { trialsPath } from '../runs/paths';
import { Card } from '../shell/page';
import { Table, type Column } from '../shell/table';
import { count, words } from '../text/format';

const TITLES = { repeated: 'Repeated', avoided: 'Avoided', unjudged: 'Could not be judged' };

export function RepeatedMissesCard({ run }: { run: Run }): ReactNode {
  const rows = run.cells.flatMap(({ breakdowns }, cell) =>
    Object.entries((breakdowns.repeated_misses ?? {}) as RepeatedMisses).map(([criterion, trials]) => ({
      cell,
      criterion,
      trials,
    })),
  );
  if (rows.length === 0) return null;
  const columns: Column<(typeof rows)[number]>[] = [
    { title: 'Tutor', cell: ({ cell }) => <CellName cell={run.cells[cell]!} /> },
    { title: 'Criterion', cell: ({ criterion }) => words(criterion) },
  ];
  for (const outcome of REPEAT_OUTCOMES) {
    columns.push({
      title: TITLES[outcome],
      numeric: true,
      cell({ cell, criterion, trials }) {
        const path = trialsPath(run.id, { cell, with_mark: repeatMark(criterion, outcome) });
        return <Linked to={trials[outcome] > 0 ? path : undefined}>{count(trials[outcome])}</Linked>;
      },
    });
  }
  return (
    <Card
      title="Old misses"
      about="Each moment was cut just before a real miss. These are the trials in which it came again."
    >
      <Table label="Old misses" rows={rows} columns={columns} />
    </Card>
  );
}
