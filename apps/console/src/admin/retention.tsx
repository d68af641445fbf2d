import { Button, Group, Modal } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import type { Dataset, Run } from '@tutorgauge/domain';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { useDatasets } from '../api/lists';
import { useClient } from '../api/session';
import { runTitle } from '../runs/cell-name';
import { datasetPath, formatVersion, useAddress } from '../shell/address';
import { NumberField } from '../shell/number-field';
import { Card } from '../shell/page';
import { Pager } from '../shell/pager';
import { Failed, Loaded } from '../shell/states';
import { Table, type Column } from '../shell/table';
import { count, dateTime, plural, words } from '../text/format';
import { readNumber } from '../text/numbers';
import { ConfirmRow } from './confirm-row';
import { DeleteDataset, DeleteRun } from './deletion';
import { useUsage, type Usage } from './queries';

const DAY_MS = 86_400_000;
const DAYS = { whole: true, min: 1, max: 36_500 };
const RUNS_ON_A_PAGE = 20;

function Shortening({ days }: { days: number }): ReactNode {
  const [now] = useState(Date.now);
  const isOld = ({ created_at }: Dataset): boolean => now - Date.parse(created_at) > days * DAY_MS;
  return (
    <Loaded query={useDatasets()}>
      {(datasets) => (
        <p>
          Within a minute, every run, dataset and calibration older than {plural(days, 'day')} is deleted for good.{' '}
          {datasets.some(isOld)
            ? `These datasets go, with all their runs and votes: ${datasets.filter(isOld).map(formatVersion).join(', ')}.`
            : 'No dataset is that old yet.'}
        </p>
      )}
    </Loaded>
  );
}

function Period({ name, retention_days: kept }: Usage): ReactNode {
  const [client, queries] = [useClient(), useQueryClient()];
  const [asking, { open, close }] = useDisclosure();
  const [typed, setTyped] = useState(String(kept ?? ''));
  const { value: days = null, fault } = readNumber(typed, DAYS);
  const save = useMutation({
    mutationFn: () => client.setProject({ name, body: { retention_days: days } }),
    onSuccess: () => queries.invalidateQueries({ queryKey: ['admin'] }),
  });
  const about =
    kept === null ? 'Data is kept until it is deleted.' : `Data is deleted at the age of ${plural(kept, 'day')}.`;
  return (
    <Card title="Retention" about={about}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          if (days !== null && days < (kept ?? Infinity)) open();
          else save.mutate();
        }}
      >
        <NumberField
          label="Days to keep data"
          description="A dataset takes its runs with it, however young they are."
          placeholder="Until deleted"
          rule={DAYS}
          value={typed}
          onChange={setTyped}
        />
        {save.error && !asking && <Failed error={save.error} />}
        <Group>
          <Button type="submit" size="xs" disabled={!!fault || days === kept} loading={save.isPending}>
            Save the period
          </Button>
        </Group>
      </form>
      <Modal opened={asking} onClose={close} title="Keep data for less time?">
        <div className="stack">
          {days !== null && <Shortening days={days} />}
          <ConfirmRow change={save} close={close}>
            Shorten the period
          </ConfirmRow>
        </div>
      </Modal>
    </Card>
  );
}

const DATASETS: Column<Dataset>[] = [
  { title: 'Dataset', cell: (dataset) => <Link to={datasetPath(dataset)}>{formatVersion(dataset)}</Link> },
  { title: 'Items', numeric: true, cell: ({ items }) => count(items) },
  { title: 'Created', cell: ({ created_at }) => dateTime(created_at) },
  { title: 'Action', cell: (dataset) => <DeleteDataset key={formatVersion(dataset)} dataset={dataset} /> },
];

const RUNS: Column<Run>[] = [
  { title: 'Run', cell: (run) => <Link to={`/runs/${run.id}`}>{runTitle(run)}</Link> },
  { title: 'Dataset', cell: ({ dataset }) => formatVersion(dataset) },
  { title: 'Status', cell: ({ status }) => words(status) },
  { title: 'Started', cell: ({ created_at }) => dateTime(created_at) },
  { title: 'Action', cell: ({ id }) => <DeleteRun key={id} id={id} /> },
];

/** What the project keeps, for how long, and the way to delete it sooner. */
export function Retention(): ReactNode {
  const client = useClient();
  const [{ cursor }] = useAddress();
  const runs = useQuery({
    queryKey: ['runs', 'admin', cursor],
    queryFn: ({ signal }) => client.listRuns({ query: { cursor, limit: RUNS_ON_A_PAGE }, signal }),
  });
  const none = <p className="muted">There are none.</p>;
  return (
    <div className="with-aside">
      <div className="stack">
        <Card title="Datasets">
          <Loaded query={useDatasets()}>
            {(rows) => (rows.length > 0 ? <Table stacks label="Datasets" rows={rows} columns={DATASETS} /> : none)}
          </Loaded>
        </Card>
        <Card title="Runs">
          <Loaded query={runs}>
            {({ items, next_cursor }) => (
              <>
                {items.length > 0 ? <Table stacks label="Runs" rows={items} columns={RUNS} /> : none}
                <Pager next={next_cursor} />
              </>
            )}
          </Loaded>
        </Card>
      </div>
      <Loaded query={useUsage()}>{(usage) => <Period key={usage.retention_days} {...usage} />}</Loaded>
    </div>
  );
}
