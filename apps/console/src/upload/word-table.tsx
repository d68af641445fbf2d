import { Button, TextInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { allOf } from '@tutorgauge/client';
import type { Change, Preview } from '@tutorgauge/domain';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { useClient } from '../api/session';
import { toQueryString } from '../shell/address';
import { Loaded } from '../shell/states';
import { Table, type Column } from '../shell/table';
import { count, words } from '../text/format';
import { findChoice, overrule, type Choosing } from './word-choices';

const PAGE = 25;

export const WORD_LISTS = {
  replaced_words: { title: 'Replaced', empty: 'No name or personal detail is replaced.' },
  kept_words: { title: 'Kept', empty: 'No word that stays looks like a name.' },
};

function Choice({ change: { text, replacement }, choosing }: { change: Change; choosing: Choosing }): ReactNode {
  const choice = findChoice(choosing.words, text);
  const action = choice ? 'Undo' : replacement === null ? 'Replace' : 'Keep';
  return (
    <>
      <Button
        variant="default"
        size="compact-sm"
        aria-label={`${action} ${text}`}
        onClick={() => overrule(choosing, text, replacement !== null)}
      >
        {action}
      </Button>
      {choice && <div className="muted small">You chose to {choice} it</div>}
    </>
  );
}

function listColumns(choosing: Choosing): Column<Change>[] {
  return [
    {
      title: 'Word',
      width: '26%',
      cell: ({ text, kind, reason }) => (
        <div className="found">
          <span className="name">{text}</span>
          <div className={reason ? 'warn small' : 'muted small'}>{reason ? `Doubtful: ${reason}` : words(kind)}</div>
        </div>
      ),
    },
    { title: 'Times', numeric: true, cell: ({ times }) => count(times) },
    {
      title: 'In your file',
      cell: ({ before, text, after, transcript, position, place }) => (
        <div className="found">
          {before}
          <mark>{text}</mark>
          {after}
          <div className="small">
            <Link to={toQueryString({ list: 'transcripts', position })} preventScrollReset>
              {transcript}, {place}
            </Link>
          </div>
        </div>
      ),
    },
    { title: 'Overrule', width: '16%', cell: (change) => <Choice change={change} choosing={choosing} /> },
  ];
}

interface WordTableProps {
  upload: string;
  preview: Preview;
  list: keyof typeof WORD_LISTS;
  choosing: Choosing;
}

/** It searches in the page, so that no name goes into an address. */
export function WordTable({ upload, preview, list, choosing }: WordTableProps): ReactNode {
  const client = useClient();
  const [search, setSearch] = useState('');
  const [shown, setShown] = useState(PAGE);
  const all = useQuery({
    queryKey: ['upload', upload, list, preview.tutors, preview.words],
    queryFn: ({ signal }) =>
      allOf((cursor) => client.listChanges({ upload, query: { list, cursor, limit: 500 }, signal })),
    gcTime: 0,
  });
  const { found, listed } = preview.lists[list];
  if (found === 0) return <p className="muted">{WORD_LISTS[list].empty}</p>;
  const matching = all.data?.filter(({ text }) => text.toLowerCase().includes(search.trim().toLowerCase())) ?? [];
  return (
    <>
      <TextInput
        size="xs"
        aria-label="Find a word"
        placeholder="Find a word"
        value={search}
        onChange={(event) => setSearch(event.currentTarget.value)}
      />
      {listed < found && <p className="muted small">The first {count(listed)} are listed.</p>}
      <Loaded query={all}>
        {() =>
          matching.length > 0 ? (
            <Table label={WORD_LISTS[list].title} rows={matching.slice(0, shown)} columns={listColumns(choosing)} />
          ) : (
            <p className="muted">This list has no such word. You can still type it under “Your choices”.</p>
          )
        }
      </Loaded>
      {matching.length > shown && (
        <div>
          <Button variant="default" size="xs" onClick={() => setShown(shown * 2)}>
            Show more of the other {count(matching.length - shown)}
          </Button>
        </div>
      )}
    </>
  );
}
