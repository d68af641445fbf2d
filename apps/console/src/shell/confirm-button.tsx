import { Button, Group, Popover } from '@mantine/core';
import { useState, type ReactNode } from 'react';

interface ConfirmButtonProps {
  /** Whether anything would be lost. If not, it acts at once. */
  asks?: boolean;
  warning: string;
  /** The title of the button that goes ahead. */
  confirm: string;
  onConfirm: () => void;
  variant?: 'default' | 'subtle';
  children: ReactNode;
}

/** A button that asks before it erases what someone wrote. */
export function ConfirmButton(props: ConfirmButtonProps): ReactNode {
  const { asks = true, warning, confirm, onConfirm, variant = 'default', children } = props;
  const [opened, setOpened] = useState(false);
  function goAhead(): void {
    setOpened(false);
    onConfirm();
  }
  return (
    <Popover trapFocus returnFocus shadow="md" position="top" opened={opened} onChange={setOpened}>
      <Popover.Target>
        <Button variant={variant} size="compact-sm" flex="none" onClick={asks ? () => setOpened(!opened) : goAhead}>
          {children}
        </Button>
      </Popover.Target>
      <Popover.Dropdown maw="calc(100vw - 1rem)">
        <Group gap="xs">
          {warning}
          <Button variant="default" size="compact-sm" onClick={() => setOpened(false)}>
            Keep it
          </Button>
          <Button color="red" size="compact-sm" onClick={goAhead}>
            {confirm}
          </Button>
        </Group>
      </Popover.Dropdown>
    </Popover>
  );
}
