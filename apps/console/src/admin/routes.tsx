import type { ReactNode } from 'react';
import { Outlet, type RouteObject } from 'react-router';
import { useSession } from '../api/session';
import { Links } from '../shell/frame';
import { Page } from '../shell/page';
import { AuditLog } from './audit-log';
import { Deliveries } from './deliveries';
import { ErasurePage } from './erasure';
import { Keys } from './keys';
import { People } from './people';
import { Retention } from './retention';
import { Spending } from './spending';

/** The admin's tabs. Each is one line here. */
const TABS = [
  { path: '', title: 'Spending', element: <Spending /> },
  { path: 'data', title: 'Data', element: <Retention /> },
  { path: 'erasure', title: 'Erasure', element: <ErasurePage /> },
  { path: 'keys', title: 'Keys', element: <Keys /> },
  { path: 'people', title: 'People', element: <People /> },
  { path: 'webhooks', title: 'Webhooks', element: <Deliveries /> },
  { path: 'audit', title: 'Audit log', element: <AuditLog /> },
];

function AdminPage(): ReactNode {
  const destinations = TABS.map(({ path, title }) => ({ to: path ? `/admin/${path}` : '/admin', title, end: true }));
  return (
    <Page title="Admin" about={`The project ${useSession().me.project}`}>
      <nav className="tabs" aria-label="Admin">
        <Links destinations={destinations} />
      </nav>
      <Outlet />
    </Page>
  );
}

export const adminRoute: RouteObject = {
  path: 'admin',
  element: <AdminPage />,
  children: TABS.map(({ path, element }) => (path ? { path, element } : { index: true, element })),
};
