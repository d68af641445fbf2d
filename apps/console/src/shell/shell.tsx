import { Button } from '@mantine/core';
import type { Permission } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { Navigate, Outlet } from 'react-router';
import { useMay, useSession } from '../api/session';
import { Frame, type Destination } from './frame';
import { Page } from './page';
import { Empty } from './states';

const DESTINATIONS: (Destination & { needs: Permission })[] = [
  { to: '/runs', title: 'Runs', needs: 'read' },
  { to: '/compare', title: 'Compare', needs: 'read' },
  { to: '/leaderboard', title: 'Leaderboard', needs: 'read' },
  { to: '/trends', title: 'Trends', needs: 'read' },
  { to: '/datasets', title: 'Datasets', needs: 'read' },
  { to: '/labelling', title: 'Labelling', needs: 'label' },
];

export function Shell(): ReactNode {
  const { me, signOut } = useSession();
  const corner = signOut && (
    <>
      <span className="muted small">
        {me.project} · {me.role}
      </span>
      <Button variant="default" size="compact-sm" h={28} onClick={signOut}>
        Sign out
      </Button>
    </>
  );
  return (
    <Frame destinations={DESTINATIONS.filter(({ needs }) => me.permissions.includes(needs))} corner={corner}>
      <Outlet />
    </Frame>
  );
}

export function Home(): ReactNode {
  return <Navigate to={useMay('read') ? '/runs' : '/labelling'} replace />;
}

/** A layout route that shows its children only to a key with this permission. */
export function Needs({ permission }: { permission: Permission }): ReactNode {
  const { me } = useSession();
  if (me.permissions.includes(permission)) return <Outlet />;
  return (
    <Page title="Not for this key">
      <Empty title={`The role “${me.role}” does not allow this`}>Ask the project’s admin for another key.</Empty>
    </Page>
  );
}
