import { Button, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLocation, useNavigate } from 'react-router';
import { toQueryString, useAddress } from './address';

/** Pages through a list by the `cursor` in the address. The history entry remembers the cursors that led here. */
export function Pager({ next }: { next: string | null }): ReactNode {
  const [address] = useAddress();
  const navigate = useNavigate();
  const trail = (useLocation().state as { trail?: string[] } | null)?.trail ?? [];
  if (!address.cursor && !next) return null;

  const go = (cursor: string | null | undefined, before: string[]): void =>
    void navigate({ search: toQueryString({ ...address, cursor }) }, { state: { trail: before } });
  return (
    <Group justify="flex-end" gap="xs" className="no-print">
      <Button
        variant="default"
        size="xs"
        data-repeats
        disabled={!address.cursor}
        onClick={() => go(trail.at(-1), trail.slice(0, -1))}
      >
        {address.cursor && trail.length === 0 ? 'First page' : 'Previous page'}
      </Button>
      <Button
        variant="default"
        size="xs"
        data-repeats
        disabled={!next}
        onClick={() => go(next, [...trail, address.cursor ?? ''])}
      >
        Next page
      </Button>
    </Group>
  );
}
