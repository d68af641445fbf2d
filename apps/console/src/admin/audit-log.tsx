import type { AuditEntry } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { useClient } from '../api/session';
import { Empty } from '../shell/states';
import type { Column } from '../shell/table';
import { dateTime } from '../text/format';
import { describeActor } from './actor';
import { PagedTable } from './paged-table';

const COLUMNS: Column<AuditEntry>[] = [
  { title: 'When', cell: ({ at }) => dateTime(at) },
  { title: 'Who', cell: ({ actor, actor_name }) => <span title={actor}>{describeActor(actor, actor_name)}</span> },
  { title: 'Action', cell: ({ action }) => action },
  { title: 'Subject', cell: ({ subject }) => <span style={{ overflowWrap: 'anywhere' }}>{subject}</span> },
];

export function AuditLog(): ReactNode {
  const empty = <Empty title="Nothing yet">Creations, exports, changes and deletions are noted here.</Empty>;
  return <PagedTable label="Audit log" list={useClient().listAudit} columns={COLUMNS} empty={empty} />;
}
