import { Button, Group, Modal, NativeSelect, TextInput } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { Role } from '@tutorgauge/domain';
import { useState, type ReactNode } from 'react';
import { useSession } from '../api/session';
import { ShownOnce } from '../shell/shown-once';
import { Failed } from '../shell/states';
import { plural } from '../text/format';

const DAY_MS = 86_400_000;
const LIFETIMES = [
  ...[7, 30, 90, 365].map((days) => ({ value: String(days), label: `In ${plural(days, 'day')}` })),
  { value: '', label: 'Never' },
];
const ROLES: Record<Role, string> = {
  annotator: 'Labels, and nothing else.',
  viewer: 'Reads.',
  member: 'Reads, labels, and creates datasets and runs.',
  admin: 'Also deletes, sets limits and makes keys.',
};

function KeyForm({ close }: { close: () => void }): ReactNode {
  const [{ client, me }, queries] = [useSession(), useQueryClient()];
  const [name, setName] = useState('');
  const [role, setRole] = useState<Role>('member');
  const [days, setDays] = useState('90');
  const create = useMutation({
    mutationFn() {
      const expires_at = days ? new Date(Date.now() + Number(days) * DAY_MS).toISOString() : undefined;
      return client.createKey({ name: me.project, body: { name: name.trim(), role, expires_at } });
    },
    onSuccess: () => void queries.invalidateQueries({ queryKey: ['admin'] }),
    // The key goes with the dialog.
    gcTime: 0,
  });
  if (create.data) return <ShownOnce secret={create.data.key} close={close} />;
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        create.mutate();
      }}
    >
      <TextInput
        label="What it is for"
        data-autofocus
        maxLength={200}
        value={name}
        onChange={(event) => setName(event.currentTarget.value)}
      />
      <NativeSelect
        label="Role"
        description={ROLES[role]}
        data={Role.options}
        value={role}
        onChange={(event) => setRole(event.currentTarget.value as Role)}
      />
      <NativeSelect
        label="Expires"
        data={LIFETIMES}
        value={days}
        onChange={(event) => setDays(event.currentTarget.value)}
      />
      {create.error && <Failed error={create.error} />}
      <Group justify="flex-end">
        <Button type="submit" disabled={!name.trim()} loading={create.isPending}>
          Make the key
        </Button>
      </Group>
    </form>
  );
}

export function NewKey(): ReactNode {
  const [opened, { open, close }] = useDisclosure();
  return (
    <>
      <Button size="xs" onClick={open}>
        New key
      </Button>
      <Modal opened={opened} onClose={close} closeOnClickOutside={false} title="New key">
        <KeyForm close={close} />
      </Modal>
    </>
  );
}
