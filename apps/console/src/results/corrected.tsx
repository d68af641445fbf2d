import { useQuery } from '@tanstack/react-query';
import { describeSample, type CorrectedCell, type MetricInfo, type Run } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useClient, useMay } from '../api/session';
import { Score } from '../charts/interval';
import { collectionPath } from '../labelling/desk';
import { cellTitle } from '../runs/cell-name';
import { Card } from '../shell/page';
import { Failed, Notice } from '../shell/states';
import { Table, type Column } from '../shell/table';
import { DrawSample } from './draw-sample';

const REFRESH_MS = 30_000;

function CellFigures({ run, sample }: { run: Run; sample: CorrectedCell }): ReactNode {
  const { cell, metrics, held_back } = sample;
  const title = cellTitle(run.cells[cell]!);
  const column = (heading: string, figure: 'judge' | 'labels_alone' | 'corrected'): Column<MetricInfo> => ({
    title: heading,
    width: '18%',
    cell: ({ name, range }) => (
      <Score estimate={metrics[name]![figure]} range={range} reference={figure !== 'corrected'} />
    ),
  });
  return (
    <div className="stack tight">
      {run.cells.length > 1 && <h3>{title}</h3>}
      {held_back > 0 ? <Notice>{describeSample(sample)}</Notice> : <p className="small">{describeSample(sample)}</p>}
      <Table
        label={`Corrected scores of ${title}`}
        rows={run.metric_info.filter(({ name }) => Object.hasOwn(metrics, name))}
        columns={[
          { title: 'Metric', cell: (metric) => <span className="name">{metric.title}</span> },
          column('Judge', 'judge'),
          column('Labels alone', 'labels_alone'),
          column('Corrected', 'corrected'),
          {
            title: 'More labels',
            cell: ({ name }) => (
              <span className="small">
                {metrics[name]!.corrected.reason} {metrics[name]!.advice}
              </span>
            ),
          },
        ]}
      />
    </div>
  );
}

/** Each mean a second time, as teachers would give it. It needs a server, so a report has none. */
export function Corrected({ run }: { run: Run }): ReactNode {
  const [client, mayCreate, mayLabel] = [useClient(), useMay('create'), useMay('label')];
  const { data, error, refetch } = useQuery({
    queryKey: ['run', run.id, 'corrected', run.finished_at],
    queryFn: ({ signal }) => client.getCorrected({ id: run.id, signal }),
    refetchInterval: ({ state }) => Boolean(state.data?.cells.length) && REFRESH_MS,
  });
  const samples = data?.cells ?? [];
  const mayDraw = mayCreate && run.finished_at !== null;
  if (!error && (!data || (samples.length === 0 && !mayDraw))) return null;
  const about =
    samples.length > 0
      ? 'What teachers would give, from their labels of a random sample and the judge’s verdicts together. Bands are 95% intervals.'
      : 'The intervals above leave out the judge’s bias. Teachers’ labels of a random sample can correct it.';
  return (
    <Card
      title="Corrected by teachers"
      about={about}
      actions={mayDraw && data && <DrawSample run={run} samples={samples} />}
    >
      {error && <Failed error={error} retry={() => void refetch()} />}
      {samples.map((sample) => (
        <CellFigures key={sample.cell} run={run} sample={sample} />
      ))}
      {samples.length > 0 && mayLabel && (
        <p className="no-print">
          <Link to={collectionPath('samples', run.id)}>Label the sample</Link>, or send that address to your teachers.
        </p>
      )}
    </Card>
  );
}
