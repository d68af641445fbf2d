import type { Permission } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { Navigate, Outlet } from 'react-router';
import { useMay, useSession } from '../api/session';
import { Account } from './account';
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
  { to: '/admin', title: 'Admin', needs: 'administer' },
];

export function Shell(): ReactNode {
  const { me } = useSession();
  return (
    <Frame destinations={DESTINATIONS.filter(({ needs }) => me.permissions.includes(needs))} corner={<Account />}>
      <Outlet />
    </Frame>
  );
}

export function Home(): ReactNode {
  return <Navigate to={useMay('read') ? '/runs' : '/labelling'} replace />;
}

/** A layout route that shows its children only to a caller with this permission. */
export function Needs({ permission }: { permission: Permission }): ReactNode {
  const { me } = useSession();
  if (me.permissions.includes(permission)) return <Outlet />;
  return (
    <Page title={me.kind === 'person' ? 'Not for your role' : 'Not for this key'}>
      <Empty title={`The role “${me.role}” does not allow this`}>
        Ask the project’s admin for another {me.kind === 'person' ? 'role' : 'key'}.
      </Empty>
    </Page>
  );
}
