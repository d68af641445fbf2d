import type { Delivery } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useClient } from '../api/session';
import { Empty } from '../shell/states';
import type { Column } from '../shell/table';
import { count, dateTime } from '../text/format';
import { PagedTable } from './paged-table';

const STATUS = { pending: 'Waiting', delivered: 'Delivered', failed: 'Given up' };

const COLUMNS: Column<Delivery>[] = [
  { title: 'When', cell: ({ created_at }) => dateTime(created_at) },
  { title: 'Event', cell: ({ type }) => type },
  {
    title: 'Subject',
    cell: ({ type, subject_id: id }) => (type.startsWith('dataset.') ? id : <Link to={`/runs/${id}`}>{id}</Link>),
  },
  { title: 'Receiver', cell: ({ host }) => host },
  { title: 'Attempts', numeric: true, cell: ({ attempts }) => count(attempts) },
  {
    title: 'Status',
    cell: ({ status, error, next_attempt_at }) => (
      <>
        <span className={error ? 'bad' : undefined}>{status === 'pending' && error ? 'Failing' : STATUS[status]}</span>
        {error && (
          <div className="muted small">
            {error} {next_attempt_at && `Next attempt: ${dateTime(next_attempt_at)}.`}
          </div>
        )}
      </>
    ),
  },
];

export function Deliveries(): ReactNode {
  const empty = (
    <Empty title="No webhook has been sent in the last 30 days">
      The operator can have a script or a Slack channel told when a run finishes or pauses, a gate fails, or a dataset
      is created.
    </Empty>
  );
  return <PagedTable label="Deliveries" list={useClient().listDeliveries} columns={COLUMNS} empty={empty} />;
}
