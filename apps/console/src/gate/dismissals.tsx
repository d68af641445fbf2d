import { Button, Group, Modal, Textarea } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { allOf } from '@tutorgauge/client';
import type { NamedDismissal, Run } from '@tutorgauge/domain';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { describeActor } from '../admin/actor';
import { useClient, useMay } from '../api/session';
import { trialPath } from '../runs/paths';
import { useRouteRun } from '../runs/run-page';
import { Card } from '../shell/page';
import { Failed } from '../shell/states';
import { Table, type Column } from '../shell/table';
import { dateTime } from '../text/format';

interface MissProps {
  runId: string;
  position: number;
  metric: string;
}

const getTitle = ({ metric_info }: Run, metric: string): string =>
  metric_info.find(({ name }) => name === metric)?.title ?? metric;

/** Nothing for one who may not dismiss, and so nothing in a report. */
export function DismissButton(miss: MissProps): ReactNode {
  const run = useRouteRun();
  const [opened, { open, close }] = useDisclosure();
  return (
    useMay('create') && (
      <>
        <Button variant="default" size="compact-xs" aria-label={`Dismiss trial ${miss.position}`} onClick={open}>
          Dismiss
        </Button>
        <Modal
          opened={opened}
          onClose={close}
          title={`Dismiss the miss of “${getTitle(run, miss.metric)}” in trial ${miss.position}?`}
        >
          <ReasonForm {...miss} close={close} />
        </Modal>
      </>
    )
  );
}

function ReasonForm({ runId: id, position, metric, close }: MissProps & { close: () => void }): ReactNode {
  const client = useClient();
  const queries = useQueryClient();
  const [reason, setReason] = useState('');
  const dismiss = useMutation({
    mutationFn: () => client.dismissMiss({ id, position: String(position), metric, body: { reason } }),
    onSuccess() {
      close();
      return queries.invalidateQueries({ queryKey: ['run', id] });
    },
  });
  return (
    <div className="stack">
      <Textarea
        label="Why it is a false alarm"
        description="A gate will no longer count it. The scores stay as they are, and the audit log records it."
        data-autofocus
        maxLength={1000}
        value={reason}
        onChange={(event) => setReason(event.currentTarget.value)}
      />
      {dismiss.error && <Failed error={dismiss.error} />}
      <Group justify="flex-end">
        <Button disabled={!reason.trim()} loading={dismiss.isPending} onClick={() => dismiss.mutate()}>
          Dismiss the miss
        </Button>
      </Group>
    </div>
  );
}

export function RestoreButton({ runId: id, position, metric }: MissProps): ReactNode {
  const client = useClient();
  const queries = useQueryClient();
  const restore = useMutation({
    mutationFn: () => client.restoreMiss({ id, position: String(position), metric }),
    onSuccess: () => queries.invalidateQueries({ queryKey: ['run', id] }),
  });
  return (
    useMay('create') && (
      <>
        <Button
          variant="default"
          size="compact-xs"
          aria-label={`Restore trial ${position}`}
          loading={restore.isPending}
          onClick={() => restore.mutate()}
        >
          Restore
        </Button>
        {restore.error && <Failed error={restore.error} />}
      </>
    )
  );
}

const formatAct = (at: string, actor: string, name: string | null): string =>
  `${dateTime(at)} · ${describeActor(actor, name)}`;

export function Dismissals({ run }: { run: Run }): ReactNode {
  const { id } = run;
  const client = useClient();
  const { data, error } = useQuery({
    queryKey: ['run', id, 'dismissals'],
    queryFn: ({ signal }) => allOf((cursor) => client.listDismissals({ id, query: { cursor, limit: 500 }, signal })),
  });
  if (error) return <Failed error={error} />;
  if (!data?.length) return null;
  const columns: Column<NamedDismissal>[] = [
    { title: 'Trial', cell: ({ position }) => <Link to={trialPath(id, position)}>{position}</Link> },
    { title: 'Metric', cell: ({ metric }) => getTitle(run, metric) },
    { title: 'Reason', cell: ({ reason }) => reason },
    { title: 'Dismissed', cell: (one) => formatAct(one.dismissed_at, one.dismissed_by, one.dismissed_by_name) },
    {
      title: 'Restored',
      cell: ({ restored_at, restored_by, restored_by_name, position, metric }) =>
        restored_at ? (
          formatAct(restored_at, restored_by!, restored_by_name)
        ) : (
          <RestoreButton runId={id} position={position} metric={metric} />
        ),
    },
  ];
  return (
    <Card title="Dismissed misses">
      <Table label="Dismissed misses" rows={data} columns={columns} />
    </Card>
  );
}
