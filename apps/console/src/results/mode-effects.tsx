import type { MetricInfo, Run } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Interval, Linked, MetricHeading } from '../charts/interval';
import { splitColumns } from '../charts/score-table';
import { useReport } from '../report/report-context';
import { CellName, isBuiltin } from '../runs/cell-name';
import { cellReference, trialsPath } from '../runs/paths';
import { toQueryString } from '../shell/address';
import { Card } from '../shell/page';
import { Table, type Column } from '../shell/table';
import { score, signed } from '../text/format';

/** Two cells of one tutor, by index. */
interface Pair {
  from: number;
  to: number;
}

/** Each tutor's other modes against its plain one, or else against its first. */
function pairCells({ cells }: Run): Pair[] {
  return cells.flatMap((cell, to) => {
    const own = cells.filter(({ tutor }) => tutor === cell.tutor);
    const from = cells.indexOf(own.find(({ mode }) => mode === 'plain') ?? own[0]!);
    return from === to || isBuiltin(cell) ? [] : [{ from, to }];
  });
}

export function ModeEffects({ run }: { run: Run }): ReactNode {
  const inReport = useReport() !== null;
  const pairs = pairCells(run);
  if (pairs.length === 0) return null;
  const getValue = (cell: number, metric: string): number | null => run.cells[cell]!.metrics[metric]?.value ?? null;
  const metrics = run.metric_info.filter(
    ({ headline, name }) => headline && pairs.some(({ to }) => getValue(to, name) !== null),
  );
  const name: Column<Pair> = {
    title: 'Tutor',
    cell: ({ from, to }) => (
      <CellName
        cell={{ tutor: run.cells[to]!.tutor, mode: `${run.cells[from]!.mode} → ${run.cells[to]!.mode}` }}
        note={
          !inReport && (
            <Link
              className="no-print"
              to={`/compare${toQueryString({ a: cellReference(run.id, from), b: cellReference(run.id, to) })}`}
            >
              Compare by item
            </Link>
          )
        }
      />
    ),
  };
  const toColumn = (metric: MetricInfo, _index: number, shown: MetricInfo[]): Column<Pair> => ({
    title: <MetricHeading metric={metric} />,
    width: `${78 / shown.length}%`,
    cell({ from, to }) {
      const [before, after] = [getValue(from, metric.name), getValue(to, metric.name)];
      const path = (cell: number): string => trialsPath(run.id, { cell, with_mark: metric.count });
      return (
        <div className="score">
          <div>
            <Linked to={path(from)}>{score(before)}</Linked> → <Linked to={path(to)}>{score(after)}</Linked>{' '}
            {before !== null && after !== null && <span className="range">{signed(after - before)}</span>}
          </div>
          <Interval figure={{ value: after, low: null, high: null }} from={before} range={metric.range} />
        </div>
      );
    },
  });
  return (
    <Card
      title="What the prompt changes"
      about="The same tutor under two prompts, from the hollow dot to the filled one. Only a comparison by item can tell a change from chance."
    >
      {splitColumns(metrics).map((shown, index) => (
        <Table
          key={index}
          label={`Scores by prompt mode${index > 0 ? `, part ${index + 1}` : ''}`}
          rows={pairs}
          columns={[name, ...shown.map(toColumn)]}
        />
      ))}
    </Card>
  );
}
