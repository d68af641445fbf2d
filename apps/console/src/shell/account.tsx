import { Button, Modal, NativeSelect } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useSession } from '../api/session';
import { projectPath } from './project-address';
import { Failed } from './states';

/** Who is signed in and in which project, with the ways to another project and out. Nothing on a laptop. */
export function Account(): ReactNode {
  const { me, signOut } = useSession();
  const leave = useMutation({ mutationFn: signOut ?? undefined });
  if (!signOut) return null;
  const hasChoice = me.projects.length > 1;
  return (
    <>
      {hasChoice && (
        <NativeSelect
          size="xs"
          aria-label="Project"
          data={me.projects}
          value={me.project}
          onChange={(event) => location.assign(projectPath(event.currentTarget.value))}
        />
      )}
      <span className="muted small" style={{ maxWidth: '18rem', overflowWrap: 'anywhere' }}>
        {[me.kind === 'person' && me.name, !hasChoice && me.project, me.role].filter(Boolean).join(' · ')}
      </span>
      <Button variant="default" size="compact-sm" h={28} loading={leave.isPending} onClick={() => leave.mutate()}>
        Sign out
      </Button>
      <Modal opened={leave.isError} onClose={leave.reset} title="You are still signed in">
        {leave.error && <Failed error={leave.error} retry={() => leave.mutate()} />}
      </Modal>
    </>
  );
}
