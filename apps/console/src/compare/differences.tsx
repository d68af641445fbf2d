import type { CellComparison, MetricInfo } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Interval, Linked } from '../charts/interval';
import { namedCellTitle } from '../runs/cell-name';
import { cellReference, trialsPath } from '../runs/paths';
import { toQueryString } from '../shell/address';
import { Card } from '../shell/page';
import { Notice } from '../shell/states';
import { Table, type Column } from '../shell/table';
import { Tick } from '../shell/tick';
import { count, interval, plural, score, signed } from '../text/format';

type Row = CellComparison['metrics'][string] & { metric: MetricInfo };

function Finding({ verdict, detectable }: Row): ReactNode {
  if (verdict !== 'cannot_tell') return <Tick good={verdict === 'better'}>B is {verdict}</Tick>;
  return (
    <>
      Cannot tell
      {detectable !== null && <div className="muted small">It would take a gap of about {score(detectable)}</div>}
    </>
  );
}

interface DifferencesProps {
  pair: CellComparison;
  metrics: MetricInfo[];
  /** It is one of several pairs, and leads to its own comparison. */
  linked: boolean;
}

export function Differences({ pair, metrics, linked }: DifferencesProps): ReactNode {
  const rows = metrics.flatMap((metric): Row[] => {
    const figures = pair.metrics[metric.name];
    return figures?.difference == null ? [] : [{ ...figures, metric }];
  });
  const side = (name: 'a' | 'b'): Column<Row> => ({
    title: name.toUpperCase(),
    numeric: true,
    cell: (row) => (
      <Linked to={trialsPath(pair[name].run_id, { cell: pair[name].cell, with_mark: row.metric.count })}>
        {score(row[name])}
      </Linked>
    ),
  });
  const columns: Column<Row>[] = [
    {
      title: 'Metric',
      width: '36%',
      cell: ({ metric }) => (
        <>
          <div className="name">{metric.title}</div>
          <div className="muted small">{metric.description}</div>
        </>
      ),
    },
    side('a'),
    side('b'),
    {
      title: 'B − A, with its 95% interval',
      width: '28%',
      cell({ difference, low, high, metric: { range } }) {
        const width = range[1] - range[0];
        return (
          <div className="score">
            <div>
              {signed(difference)} <span className="range">{interval({ low, high })}</span>
            </div>
            <Interval figure={{ value: difference, low, high }} range={[-width, width]} mark={0} />
          </div>
        );
      },
    },
    { title: 'Finding', cell: (row) => (pair.withheld ? 'Not given' : <Finding {...row} />) },
  ];
  const [a, b] = [pair.a, pair.b].map(({ run_id, cell }) => cellReference(run_id, cell));
  const standing = ({ scored, planned, failed }: CellComparison['a']): string =>
    `scored ${count(scored)} of ${count(planned)}, with ${count(failed)} failed`;
  const further = rows.filter(({ metric }) => !metric.headline);
  return (
    <Card
      title={`${namedCellTitle(pair.b)} against ${namedCellTitle(pair.a)}`}
      about={`On the ${plural(pair.paired, 'item')} that both scored. A ${standing(pair.a)}; B ${standing(pair.b)}.`}
      actions={linked && <Link to={toQueryString({ a, b })}>Flipped items</Link>}
    >
      {pair.withheld && <Notice>{pair.withheld}</Notice>}
      {rows.length > 0 && (
        <Table stacks label="Differences" rows={rows.filter(({ metric }) => metric.headline)} columns={columns} />
      )}
      {further.length > 0 && (
        <details>
          <summary>{plural(further.length, 'further metric')}</summary>
          <Table stacks label="Further differences" rows={further} columns={columns} />
        </details>
      )}
    </Card>
  );
}
