import { Group } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { MarkedText, Preview, PreviewEntry } from '@tutorgauge/domain';
import { Fragment, type ReactNode } from 'react';
import { Link } from 'react-router';
import { useClient } from '../api/session';
import { toQueryString, useAddress } from '../shell/address';
import { Pager } from '../shell/pager';
import { Loaded } from '../shell/states';
import { Table, type Column } from '../shell/table';
import { count, words } from '../text/format';
import { findChoice, overrule, type Choosing } from './word-choices';

const PAGE = 25;

interface TranscriptsProps {
  upload: string;
  preview: Preview;
}

function TranscriptLink({ position, children }: { position: number; children: ReactNode }): ReactNode {
  return (
    <Link to={toQueryString({ list: 'transcripts', position })} preventScrollReset>
      {children}
    </Link>
  );
}

const COLUMNS: Column<PreviewEntry>[] = [
  {
    title: 'Transcript',
    cell: ({ position, transcript }) => <TranscriptLink position={position}>{transcript}</TranscriptLink>,
  },
  { title: 'Turns', numeric: true, cell: ({ turns }) => count(turns) },
  { title: 'Replaced', numeric: true, cell: ({ changes }) => count(changes) },
  { title: 'Doubtful', numeric: true, cell: ({ doubtful }) => count(doubtful) },
];

export function TranscriptList({ upload, preview }: TranscriptsProps): ReactNode {
  const client = useClient();
  const [{ cursor }] = useAddress();
  const page = useQuery({
    queryKey: ['upload', upload, 'transcripts', cursor, preview.tutors, preview.words],
    queryFn: ({ signal }) => client.listPreviewTranscripts({ upload, query: { cursor, limit: PAGE }, signal }),
    gcTime: 0,
  });
  return (
    <Loaded query={page}>
      {({ items, next_cursor }) => (
        <>
          <Table label="Transcripts" rows={items} columns={COLUMNS} />
          <Pager next={next_cursor} />
        </>
      )}
    </Loaded>
  );
}

function Marked({ marked: { text, spans }, choosing }: { marked: MarkedText; choosing: Choosing }): ReactNode {
  const pieces = spans.map(({ start, end, replacement, reason }, at) => {
    const word = text.slice(start, end);
    return (
      <Fragment key={start}>
        {text.slice(spans[at - 1]?.end ?? 0, start)}
        <button
          type="button"
          className="marked-word"
          title={reason ?? undefined}
          aria-pressed={findChoice(choosing.words, word) !== undefined}
          onClick={() => overrule(choosing, word, replacement !== null)}
        >
          {replacement === null ? (
            <mark>{word}</mark>
          ) : (
            <>
              <del>{word}</del> <ins>{replacement}</ins>
            </>
          )}
        </button>
      </Fragment>
    );
  });
  return (
    <>
      {pieces}
      {text.slice(spans.at(-1)?.end ?? 0)}
    </>
  );
}

export function WholeTranscript({
  upload,
  preview,
  position,
  choosing,
}: TranscriptsProps & { position: string; choosing: Choosing }): ReactNode {
  const client = useClient();
  const query = useQuery({
    queryKey: ['upload', upload, 'transcript', position, preview.tutors, preview.words],
    queryFn: ({ signal }) => client.getPreviewTranscript({ upload, position, signal }),
    gcTime: 0,
  });
  return (
    <Loaded query={query}>
      {({ transcript, position: at, rows }) => (
        <>
          <Group justify="space-between">
            <h3 className="found">{transcript}</h3>
            <Group gap="sm" className="small">
              {at > 1 && <TranscriptLink position={at - 1}>Previous</TranscriptLink>}
              {at < preview.transcripts && <TranscriptLink position={at + 1}>Next</TranscriptLink>}
            </Group>
          </Group>
          <p className="muted small">
            Struck words are replaced. Marked words look like names and stay. Press either to overrule it.
          </p>
          <ol className="marked-rows found" aria-label="The whole transcript">
            {rows.map(({ place, speaker, ...marked }, index) => (
              <li key={index}>
                <div className="muted small">
                  {words(place)}
                  {speaker?.text && (
                    <>
                      {' · '}
                      <Marked marked={speaker} choosing={choosing} />
                    </>
                  )}
                </div>
                <Marked marked={marked} choosing={choosing} />
              </li>
            ))}
          </ol>
        </>
      )}
    </Loaded>
  );
}
