import { Button, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { Failed } from '../shell/states';

interface ConfirmRowProps {
  change: { error: Error | null; isPending: boolean; mutate: () => void };
  close: () => void;
  disabled?: boolean;
  /** The title of the button that makes the change. */
  children: ReactNode;
}

/** The end of a dialog whose change cannot be undone. */
export function ConfirmRow({ change, close, disabled, children }: ConfirmRowProps): ReactNode {
  return (
    <>
      {change.error && <Failed error={change.error} />}
      <Group justify="flex-end" gap="xs">
        <Button variant="default" onClick={close}>
          Leave it
        </Button>
        <Button color="red.9" disabled={disabled} loading={change.isPending} onClick={() => change.mutate()}>
          {children}
        </Button>
      </Group>
    </>
  );
}
