import { Button, CopyButton, Group, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';

export function ShownOnce({ secret, close }: { secret: string; close: () => void }): ReactNode {
  return (
    <div className="stack">
      <TextInput
        label="The new key"
        description="It is shown only this once. A script reads it from TUTORGAUGE_API_KEY."
        readOnly
        autoFocus
        value={secret}
        onFocus={(event) => event.currentTarget.select()}
      />
      <Group justify="flex-end" gap="xs">
        <CopyButton value={secret}>
          {({ copied, copy }) => (
            <Button variant="default" onClick={copy}>
              {copied ? 'Copied' : 'Copy'}
            </Button>
          )}
        </CopyButton>
        <Button onClick={close}>Done</Button>
      </Group>
    </div>
  );
}
