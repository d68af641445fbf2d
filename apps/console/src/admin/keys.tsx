import { Button, Group, Modal } from '@mantine/core';
import type { Key } from '@tutorgauge/domain';
import { useState, type ReactNode } from 'react';
import { useSession } from '../api/session';
import { useAddress } from '../shell/address';
import { Choice } from '../shell/choice';
import { Empty, Loaded } from '../shell/states';
import { Table, type Column } from '../shell/table';
import { dateTime } from '../text/format';
import { describeActor, keysFrom } from './actor';
import { FirstKey } from './first-key';
import { keyTitle, LinkKey, RevokeKeys } from './key-dialogs';
import { NewKey } from './new-key';
import { useKeys, usePeople } from './queries';

const maker = ({ created_by, created_by_name }: Key): string => describeActor(created_by, created_by_name);

function standing({ status, revoked_at, expires_at }: Key): string {
  if (revoked_at) return `Revoked ${dateTime(revoked_at)}`;
  if (!expires_at) return 'Valid';
  return `${status === 'expired' ? 'Expired' : 'Valid until'} ${dateTime(expires_at)}`;
}

function TwoLines({ first, second }: { first: string; second: string }): ReactNode {
  return (
    <>
      <div style={{ overflowWrap: 'anywhere' }}>{first}</div>
      <div className="muted small">{second}</div>
    </>
  );
}

function KeyList({ keys }: { keys: Key[] }): ReactNode {
  const [{ by }, setAddress] = useAddress();
  const people = usePeople().data ?? [];
  const [revoking, setRevoking] = useState<Key[]>();
  const [linking, setLinking] = useState<Key>();
  const makers = [...new Map(keys.map((key) => [key.created_by, maker(key)]))].map(([value, label]) => ({
    value,
    label,
  }));
  const shown = by ? keysFrom(by, keys) : keys;
  const valid = shown.filter(({ status }) => status === 'valid');
  const action = (verb: string, key: Key, onClick: () => void): ReactNode => (
    <Button variant="default" size="compact-xs" aria-label={`${verb} ${keyTitle(key)}`} onClick={onClick}>
      {verb}
    </Button>
  );
  const columns: Column<Key>[] = [
    {
      title: 'Key',
      cell: (key) => (
        <TwoLines
          first={key.name || 'No name'}
          second={key.person_name ? `${key.id} · votes as ${key.person_name}` : key.id}
        />
      ),
    },
    { title: 'Role', cell: ({ role }) => role },
    { title: 'Made by', cell: (key) => <TwoLines first={maker(key)} second={dateTime(key.created_at)} /> },
    { title: 'Last used', cell: ({ last_used_at }) => (last_used_at ? dateTime(last_used_at) : '–') },
    { title: 'Standing', cell: standing },
    {
      title: 'Actions',
      cell: (key) => (
        <Group gap="xs">
          {key.status === 'valid' && action('Revoke', key, () => setRevoking([key]))}
          {people.length > 0 && !key.person_id && key.role !== 'viewer' && action('Link', key, () => setLinking(key))}
        </Group>
      ),
    },
  ];
  return (
    <div className="stack">
      <Group justify="space-between" align="flex-end">
        <Group gap="xs" align="flex-end">
          <Choice
            label="Made by"
            any="Anyone"
            options={makers}
            value={by}
            onChange={(value) => setAddress({ by: value })}
          />
          {by && valid.length > 0 && (
            <Button variant="default" size="xs" onClick={() => setRevoking(valid)}>
              Revoke all of these
            </Button>
          )}
        </Group>
        <NewKey />
      </Group>
      {shown.length > 0 ? (
        <Table stacks label="Keys" rows={shown} columns={columns} />
      ) : (
        <Empty title="No keys">A script needs one to start runs.</Empty>
      )}
      <Modal opened={!!revoking} onClose={() => setRevoking(undefined)} title="Revoke for good?">
        {revoking && <RevokeKeys keys={revoking} close={() => setRevoking(undefined)} />}
      </Modal>
      <Modal opened={!!linking} onClose={() => setLinking(undefined)} title="Link a key to a person">
        {linking && <LinkKey apiKey={linking} people={people} close={() => setLinking(undefined)} />}
      </Modal>
    </div>
  );
}

export function Keys(): ReactNode {
  const [{ me }, keys] = [useSession(), useKeys()];
  if (me.kind === 'local') return <FirstKey />;
  return <Loaded query={keys}>{(data) => <KeyList keys={data} />}</Loaded>;
}
