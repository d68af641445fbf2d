import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { Change, ChangeList, Preview } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useClient } from '../api/session';
import { toQueryString, useAddress } from '../shell/address';
import { Card } from '../shell/page';
import { Pager } from '../shell/pager';
import { Loaded } from '../shell/states';
import { Table, type Column } from '../shell/table';
import { count, words } from '../text/format';

const PAGE = 20;

const LISTS: Record<ChangeList, { title: string; empty: string }> = {
  changes: { title: 'Changed', empty: 'No name or personal detail was found.' },
  doubtful: { title: 'Doubtful', empty: 'The rules were unsure of nothing.' },
};

const COLUMNS: Column<Change>[] = [
  {
    title: 'In your file',
    cell: ({ before, text, after, transcript, place, times }) => (
      <div className="found">
        {before}
        <mark>{text}</mark>
        {after}
        <div className="muted small">
          {transcript}, {place}
          {times > 1 && ` and ${count(times - 1)} more`}
        </div>
      </div>
    ),
  },
  {
    title: 'Becomes',
    width: '32%',
    cell: ({ replacement, kind, reason }) => (
      <>
        {replacement === null ? (
          <span className="warn">Kept as it is</span>
        ) : (
          <span className="name">{replacement}</span>
        )}
        <div className="muted small">{words(reason ?? kind)}</div>
      </>
    ),
  },
];

export function Changes({ upload, preview: { lists, tutors } }: { upload: string; preview: Preview }): ReactNode {
  const client = useClient();
  const [{ cursor, ...address }] = useAddress();
  const list = address.list === 'doubtful' ? 'doubtful' : 'changes';
  const page = useQuery({
    queryKey: ['upload', upload, { list, cursor, tutors }],
    queryFn: ({ signal }) => client.listChanges({ upload, query: { list, cursor, limit: PAGE }, signal }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const { found, listed } = lists[list];
  return (
    <Card
      title="Names and personal details"
      about="Rules can miss one. If a name is kept that should go, discard this and upload again with a roster that has it."
    >
      <nav className="tabs" aria-label="Lists">
        {(['changes', 'doubtful'] as const).map((each) => (
          <Link
            key={each}
            to={toQueryString({ list: each })}
            preventScrollReset
            aria-current={each === list || undefined}
          >
            {LISTS[each].title} ({count(lists[each].found)})
          </Link>
        ))}
      </nav>
      {listed < found && <p className="muted small">The first {count(listed)} are listed.</p>}
      <Loaded query={page}>
        {({ items, next_cursor }) => (
          <>
            {items.length > 0 ? (
              <Table label={LISTS[list].title} rows={items} columns={COLUMNS} />
            ) : (
              <p className="muted">{LISTS[list].empty}</p>
            )}
            <Pager next={next_cursor} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
