import { Button, Modal } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useSession } from '../api/session';
import { Empty } from '../shell/states';
import { ConfirmRow } from './confirm-row';

/** On a server that asks for no key. The first is an admin's and never expires, so that it locks nobody out. */
export function FirstKey(): ReactNode {
  const { client, me, adoptFirstKey } = useSession();
  const [opened, { open, close }] = useDisclosure();
  const create = useMutation({
    async mutationFn() {
      const { key } = await client.createKey({ name: me.project, body: { name: 'First key', role: 'admin' } });
      await adoptFirstKey(key);
    },
  });
  return (
    <>
      <Empty title="This server asks for no key" action={<Button onClick={open}>Make the first key</Button>}>
        Anyone at this computer can do everything. To give people roles, start with an admin’s key for yourself.
      </Empty>
      <Modal opened={opened} onClose={close} title="Ask everyone for a key?">
        <div className="stack">
          <p>
            This cannot be undone. You are signed in with the new key, and can make more for others. Votes that teachers
            gave under a typed name still count, but they can no longer change them.
          </p>
          <ConfirmRow change={create} close={close}>
            Make the key
          </ConfirmRow>
        </div>
      </Modal>
    </>
  );
}
