import { Button, Checkbox, Modal } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import type { Deletion } from '@tutorgauge/domain';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useClient, useMay } from '../api/session';
import { formatVersion } from '../shell/address';
import { Facts } from '../shell/page';
import { Loaded, Notice } from '../shell/states';
import { Table, type Column } from '../shell/table';
import { count, dateTime, plural, words } from '../text/format';
import { ConfirmRow } from './confirm-row';

const RUNS: Column<Deletion['runs'][number]>[] = [
  { title: 'Run', cell: ({ name, tutors }) => name ?? tutors.join(', ') },
  { title: 'Id', cell: ({ id }) => <code>{id}</code> },
  { title: 'Status', cell: ({ status }) => words(status) },
  { title: 'Started', cell: ({ created_at }) => dateTime(created_at) },
];

function WhatGoes({ versions, run_count, runs, trials, votes, dismissals, copies }: Deletion): ReactNode {
  const facts = {
    Versions: versions.map(({ version, items }) => `${version} (${plural(items, 'item')})`).join(', '),
    Runs: count(run_count),
    'Trials, with their calls': count(trials),
    'Teachers’ votes and drafts': count(votes),
    'Dismissed misses': count(dismissals),
  };
  return (
    <>
      <p>All of this goes for good. What was spent stays on the month’s bill.</p>
      <Facts facts={facts} />
      {runs.length > 0 && <Table label="Runs that go" rows={runs} columns={RUNS} />}
      {run_count > runs.length && <p className="muted small">And {plural(run_count - runs.length, 'older run')}.</p>}
      {copies.length > 0 && (
        <>
          <Notice>These runs judged its replays again. They stay, with their own copies of the conversations.</Notice>
          <Table label="Runs that stay" rows={copies} columns={RUNS} />
        </>
      )}
    </>
  );
}

interface DeleteProps {
  /** As in "Delete run 12ab". */
  subject: string;
  preview: () => Promise<Deletion>;
  remove: () => Promise<unknown>;
  /** Where to go once the page's own subject is gone. */
  leaveTo?: string;
  children?: ReactNode;
}

function Confirmation({
  subject,
  preview,
  remove,
  leaveTo,
  children,
  close,
}: DeleteProps & { close: () => void }): ReactNode {
  const [queries, navigate] = [useQueryClient(), useNavigate()];
  const deletion = useQuery({ queryKey: ['deletion', subject], queryFn: preview, gcTime: 0 });
  const change = useMutation({
    mutationFn: remove,
    meta: { quiet: true },
    async onSuccess() {
      close();
      if (leaveTo) await navigate(leaveTo, { replace: true, flushSync: true });
      // Any view may have cached something of what is gone.
      await queries.resetQueries({ predicate: ({ queryKey }) => queryKey[0] !== 'deletion' });
    },
  });
  return (
    <div className="stack">
      {children}
      <Loaded query={deletion}>{(data) => <WhatGoes {...data} />}</Loaded>
      <ConfirmRow change={change} close={close} disabled={!deletion.data}>
        Delete for good
      </ConfirmRow>
    </div>
  );
}

/** Nothing for one who is no admin. */
function DeleteButton(props: DeleteProps): ReactNode {
  const [opened, { open, close }] = useDisclosure();
  return (
    useMay('administer') && (
      <>
        <Button
          variant="default"
          size={props.leaveTo ? 'xs' : 'compact-xs'}
          aria-label={`Delete ${props.subject}`}
          onClick={open}
        >
          Delete
        </Button>
        <Modal opened={opened} onClose={close} size="lg" title={`Delete ${props.subject}?`}>
          <Confirmation {...props} close={close} />
        </Modal>
      </>
    )
  );
}

export function DeleteRun({ id, leaveTo }: { id: string; leaveTo?: string }): ReactNode {
  const client = useClient();
  return (
    <DeleteButton
      subject={`run ${id}`}
      preview={() => client.previewRunDeletion({ id })}
      remove={() => client.deleteRun({ id })}
      leaveTo={leaveTo}
    />
  );
}

export function DeleteDataset({
  dataset,
  leaveTo,
}: {
  dataset: { name: string; version: number };
  leaveTo?: string;
}): ReactNode {
  const client = useClient();
  const [everyVersion, setEveryVersion] = useState(false);
  const name = everyVersion ? dataset.name : formatVersion(dataset);
  return (
    <DeleteButton
      subject={`dataset ${name}`}
      preview={() => client.previewDatasetDeletion({ name })}
      remove={() => client.deleteDataset({ name })}
      leaveTo={leaveTo}
    >
      <Checkbox
        label={`Every version of ${dataset.name}`}
        checked={everyVersion}
        onChange={(event) => setEveryVersion(event.currentTarget.checked)}
      />
    </DeleteButton>
  );
}
