import { Button, Group, NativeSelect } from '@mantine/core';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { describePerson, type Key, type Person } from '@tutorgauge/domain';
import { useState, type ReactNode } from 'react';
import { useSession } from '../api/session';
import { plural } from '../text/format';
import { ConfirmRow } from './confirm-row';

export const keyTitle = ({ id, name }: Key): string => name || id;

export function RevokeKeys({ keys, close }: { keys: Key[]; close: () => void }): ReactNode {
  const [{ client, me }, queries] = [useSession(), useQueryClient()];
  const isOwn = ({ id }: Key): boolean => id === me.actor;
  const revoke = useMutation({
    async mutationFn() {
      // The key of this session goes last, since nothing can be asked after that.
      for (const { id } of [...keys.filter((key) => !isOwn(key)), ...keys.filter(isOwn)])
        await client.revokeKey({ name: me.project, key: id });
    },
    onSuccess: close,
    onSettled: () => queries.invalidateQueries({ queryKey: ['admin'] }),
  });
  return (
    <div className="stack">
      <p>
        Whatever uses {keys.map((key) => `“${keyTitle(key)}”`).join(', ')} is refused from now on. Runs and votes stay.
        {keys.some(isOwn) && ' You are signed in with it, and will be signed out.'}
      </p>
      <ConfirmRow change={revoke} close={close}>
        Revoke {plural(keys.length, 'key')}
      </ConfirmRow>
    </div>
  );
}

export function LinkKey({ apiKey, people, close }: { apiKey: Key; people: Person[]; close: () => void }): ReactNode {
  const [{ client, me }, queries] = [useSession(), useQueryClient()];
  const [person_id, setPerson] = useState('');
  const link = useMutation({
    mutationFn: () => client.linkKey({ name: me.project, key: apiKey.id, body: { person_id } }),
    onSuccess: () => queries.invalidateQueries(),
  });
  if (link.data) {
    const { person_name, votes_moved, votes_dropped } = link.data;
    return (
      <div className="stack">
        <p role="status">
          {person_name} took over {plural(votes_moved, 'vote')}.
          {votes_dropped > 0 &&
            ` Both had answered some of the same things, so ${plural(votes_dropped, 'earlier answer')} went.`}
        </p>
        <Group justify="flex-end">
          <Button onClick={close}>Done</Button>
        </Group>
      </div>
    );
  }
  return (
    <div className="stack">
      <p>
        The votes and drafts of “{keyTitle(apiKey)}” become the person’s, so that one teacher counts once. Where both
        answered the same thing, the answer that was handed in last stays. This cannot be undone.
      </p>
      <NativeSelect
        label="Person"
        description="They are listed once they have signed in."
        data={[{ value: '', label: 'Choose' }, ...people.map((one) => ({ value: one.id, label: describePerson(one) }))]}
        value={person_id}
        onChange={(event) => setPerson(event.currentTarget.value)}
      />
      <ConfirmRow change={link} close={close} disabled={!person_id}>
        Link the key
      </ConfirmRow>
    </div>
  );
}
