import { Button } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { Run } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useClient, useMay } from '../api/session';
import { useAddress } from '../shell/address';
import { Page } from '../shell/page';
import { Pager } from '../shell/pager';
import { Empty, Loaded } from '../shell/states';
import { Table, type Column } from '../shell/table';
import { cost, count } from '../text/format';
import { describeRun, runTitle } from './cell-name';
import { Tags } from './naming';
import { FailedCount, ProgressBar, Status } from './progress';
import { ProtocolFlag } from './protocol-flag';
import { RunActions } from './run-actions';

/** One poll serves the whole list; a stream for each run would use up the browser's six connections. */
const REFRESH_MS = { running: 1500, idle: 4000 };

const COLUMNS: Column<Run>[] = [
  {
    title: 'Run',
    cell: (run) => (
      <>
        <Link className="quiet-link name" to={`/runs/${run.id}`}>
          {runTitle(run)}
        </Link>
        <div className="muted small">
          {describeRun(run)} <ProtocolFlag settings={run.settings} />
        </div>
        <Tags tags={run.tags} />
      </>
    ),
  },
  { title: 'Status', cell: (run) => <Status {...run} /> },
  {
    title: 'Scored',
    width: '11rem',
    cell: (run) => (
      <div className="stack tight small">
        {count(run.scored)} of {count(run.planned)}
        {run.scored + run.failed < run.planned && <ProgressBar {...run} />}
      </div>
    ),
  },
  { title: 'Failed', numeric: true, cell: (run) => <FailedCount runId={run.id} failed={run.failed} /> },
  { title: 'Cost', numeric: true, cell: (run) => cost(run) },
];
const ACTIONS: Column<Run> = { title: 'Action', numeric: true, cell: (run) => <RunActions key={run.id} run={run} /> };

export function RunList(): ReactNode {
  const client = useClient();
  const [{ cursor, dataset }] = useAddress();
  const mayCreate = useMay('create');
  const runs = useQuery({
    queryKey: ['runs', { cursor, dataset }],
    queryFn: ({ signal }) => client.listRuns({ query: { cursor, dataset, limit: 25 }, signal }),
    refetchInterval: ({ state }) =>
      REFRESH_MS[state.data?.items.some(({ status }) => status === 'running') ? 'running' : 'idle'],
  });
  const start = mayCreate && (
    <Button component={Link} to="/runs/new" leftSection={<IconPlus size={16} aria-hidden />}>
      New run
    </Button>
  );
  return (
    <Page title="Runs" about={dataset && `On ${dataset}`} actions={start}>
      <Loaded query={runs}>
        {({ items, next_cursor }) => (
          <>
            {items.length === 0 ? (
              <Empty title="No runs yet">
                A run plays a dataset with one or more tutors and scores what they do. The bundled sample with the
                built-in tutors needs no key and costs nothing.
              </Empty>
            ) : (
              <Table
                stacks
                label="Runs"
                rows={items}
                columns={
                  mayCreate && items.some(({ status }) => status !== 'complete') ? [...COLUMNS, ACTIONS] : COLUMNS
                }
              />
            )}
            <Pager next={next_cursor} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
