import { useQuery } from '@tanstack/react-query';
import type { Page } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { useSession } from '../api/session';
import { useAddress } from '../shell/address';
import { Pager } from '../shell/pager';
import { Loaded } from '../shell/states';
import { Table, type Column } from '../shell/table';

interface PagedTableProps<Row> {
  label: string;
  list: (request: { name: string; query: { cursor?: string }; signal: AbortSignal }) => Promise<Page<Row>>;
  columns: Column<Row>[];
  empty: ReactNode;
}

/** One of the project's lists, a page at a time. */
export function PagedTable<Row>({ label, list, columns, empty }: PagedTableProps<Row>): ReactNode {
  const [{ me }, [{ cursor }]] = [useSession(), useAddress()];
  const page = useQuery({
    queryKey: ['admin', label, cursor],
    queryFn: ({ signal }) => list({ name: me.project, query: { cursor }, signal }),
  });
  return (
    <Loaded query={page}>
      {({ items, next_cursor }) => (
        <div className="stack">
          {items.length > 0 ? <Table stacks label={label} rows={items} columns={columns} /> : empty}
          <Pager next={next_cursor} />
        </div>
      )}
    </Loaded>
  );
}
