import { Button, Modal } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import type { Client } from '@tutorgauge/client';
import type { ReactNode } from 'react';
import { useClient } from '../api/session';
import { Failed } from './states';

const SAVING_MS = 60_000;

interface DownloadProps {
  name: string;
  get: (client: Client) => Promise<Response>;
  children: ReactNode;
}

/** Saves a file from the API. A plain link could not send the key. */
export function Download({ name, get, children }: DownloadProps): ReactNode {
  const client = useClient();
  const save = useMutation({
    async mutationFn() {
      const href = URL.createObjectURL(await (await get(client)).blob());
      Object.assign(document.createElement('a'), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
    },
  });
  return (
    <>
      <Button
        variant="default"
        size="xs"
        leftSection={<IconDownload size={14} aria-hidden />}
        loading={save.isPending}
        onClick={() => save.mutate()}
      >
        {children}
      </Button>
      <Modal opened={save.isError} onClose={save.reset} title={`${name} was not saved`}>
        {save.error && <Failed error={save.error} />}
      </Modal>
    </>
  );
}
