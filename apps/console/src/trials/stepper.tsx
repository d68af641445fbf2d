import { Button } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';

const KEYS = { previous: ['K', 'ArrowLeft'], next: ['J', 'ArrowRight'] };

/** Steps to the addresses before and after, also by K and J or the arrow keys. */
export function Stepper(paths: { previous: string | undefined; next: string | undefined }): ReactNode {
  const navigate = useNavigate();
  const directions = ['previous', 'next'] as const;
  // Stepping replaces the history entry, so that Back returns to the list.
  const step = (path: string | undefined): void =>
    void (path && navigate(path, { replace: true, preventScrollReset: true }));
  useHotkeys(
    directions.flatMap((direction) =>
      KEYS[direction].map((key): Parameters<typeof useHotkeys>[0][number] => [
        key,
        // Arrows scroll a table that has the focus.
        ({ target }) =>
          void (target instanceof Element && target.matches('.table-frame') ? undefined : step(paths[direction])),
        { preventDefault: false },
      ]),
    ),
  );
  return directions.map((direction) => (
    <Button
      key={direction}
      variant="default"
      size="xs"
      data-repeats
      // Unlike `disabled`, this keeps the focus while the next address loads.
      aria-disabled={!paths[direction]}
      data-disabled={!paths[direction] || undefined}
      aria-keyshortcuts={KEYS[direction].join(' ')}
      rightSection={<kbd aria-hidden>{KEYS[direction][0]}</kbd>}
      onClick={() => step(paths[direction])}
    >
      {direction === 'next' ? 'Next' : 'Previous'}
    </Button>
  ));
}
