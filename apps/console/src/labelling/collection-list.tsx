import { useQuery } from '@tanstack/react-query';
import type { Collection } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useClient, useMay } from '../api/session';
import { useAddress } from '../shell/address';
import { Links } from '../shell/frame';
import { Page } from '../shell/page';
import { Pager } from '../shell/pager';
import { Empty, Loaded } from '../shell/states';
import { Table, type Column } from '../shell/table';
import { dateTime, plural } from '../text/format';
import { collectionPath, formatTitle, type Scope } from './desk';

const TABS = [
  { to: '/labelling', title: 'Lessons and cases', end: true },
  { to: '/labelling/runs', title: 'Replays' },
  { to: '/labelling/samples', title: 'Random samples' },
];

const LISTS = {
  datasets: 'listDatasetCollections',
  runs: 'listRunCollections',
  samples: 'listSampleCollections',
} as const;

export function CollectionList({ scope }: { scope: Scope }): ReactNode {
  const client = useClient();
  const leads = useMay('create');
  const [{ cursor }] = useAddress();
  const page = useQuery({
    queryKey: ['labelling', scope, { cursor }],
    queryFn: () => client[LISTS[scope]]({ query: { cursor } }),
  });
  const columns: Column<Collection>[] = [
    {
      title: 'Name',
      cell: (each) => (
        <Link className="quiet-link name" to={collectionPath(scope, each.reference)}>
          {formatTitle(scope, each)} {scope !== 'datasets' && <span className="muted small">{each.reference}</span>}
        </Link>
      ),
    },
    { title: 'To label', cell: ({ tasks, kind }) => plural(tasks, kind) },
    { title: 'Added', cell: ({ created_at }) => <span className="muted small">{dateTime(created_at)}</span> },
  ];
  if (leads) {
    columns.push({
      title: 'For the lead',
      cell: ({ reference }) => <Link to={`${collectionPath(scope, reference)}/progress`}>Progress</Link>,
    });
  }
  const remedy = {
    datasets: <Link to="/upload">Upload transcripts</Link>,
    runs: <Link to="/runs/new">Start a run</Link>,
    samples: <Link to="/runs">Draw a sample on a finished run’s page</Link>,
  }[scope];
  return (
    <Page
      title="Labelling"
      about="Your judgement is what AI tutors are measured against. Your work is saved as you go."
    >
      <nav className="tabs" aria-label="What to label">
        <Links destinations={TABS} />
      </nav>
      <Loaded query={page}>
        {({ items, next_cursor }) => (
          <>
            {items.length > 0 ? (
              <Table stacks label="To label" rows={items} columns={columns} />
            ) : (
              <Empty title="Nothing to label yet">{leads ? remedy : 'It will be here once your lead adds some.'}</Empty>
            )}
            <Pager next={next_cursor} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
