import type { Candidate, Erasure } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { collectionPath } from '../labelling/desk';
import { formatVersion } from '../shell/address';
import { Notice } from '../shell/states';
import { Table, type Column } from '../shell/table';
import { count, plural, words } from '../text/format';

const DATASETS: Column<Erasure['datasets'][number]>[] = [
  { title: 'Dataset', cell: formatVersion },
  { title: 'Items', numeric: true, cell: ({ items }) => count(items) },
  { title: 'Transcripts', numeric: true, cell: ({ transcripts }) => count(transcripts) },
  { title: 'Group lessons', numeric: true, cell: ({ group_lessons }) => count(group_lessons) },
  { title: 'In runs', numeric: true, cell: ({ runs }) => count(runs) },
  { title: 'Trials', numeric: true, cell: ({ trials }) => count(trials) },
  { title: 'Votes', numeric: true, cell: ({ votes }) => count(votes) },
];

function candidatePath({ dataset, shown_as, position }: Candidate): string {
  return shown_as === 'task'
    ? `${collectionPath('datasets', dataset)}/${position}`
    : `/datasets/${encodeURIComponent(dataset)}/items/${position}`;
}

const CANDIDATES: Column<Candidate>[] = [
  { title: 'Id', cell: ({ id }) => <code>{id}</code> },
  { title: 'Dataset', cell: ({ dataset }) => dataset },
  { title: 'Turns', numeric: true, cell: ({ turns }) => count(turns) },
  {
    title: 'Read it',
    // In another tab, since this page keeps the ids nowhere.
    cell: (candidate) => (
      <Link to={candidatePath(candidate)} target="_blank">
        {words(candidate.shown_as)} {candidate.position}
      </Link>
    ),
  },
];

/** `ids` are those of the request, which the report does not repeat. */
export function ErasureReport({ ids, erasure }: { ids: string[]; erasure: Erasure }): ReactNode {
  const { datasets, calibration_rows, uploads, notes, unsearchable } = erasure;
  return (
    <>
      {erasure.ids.map(({ text, candidates }, at) => (
        <div className="stack" key={at}>
          <p style={{ overflowWrap: 'anywhere' }}>
            <strong>{ids[at]}</strong>: {text}
          </p>
          {candidates.length > 0 && (
            <Table stacks label={`Transcripts with ${ids[at]}`} rows={candidates} columns={CANDIDATES} />
          )}
        </div>
      ))}
      {datasets.length > 0 && <Table stacks label="Found in datasets" rows={datasets} columns={DATASETS} />}
      {calibration_rows + uploads > 0 && (
        <p>
          Outside datasets: {plural(calibration_rows, 'calibration row')} and {plural(uploads, 'waiting upload')}.
        </p>
      )}
      {notes.length + unsearchable.length > 0 && (
        <Notice>
          {notes.map((note) => (
            <p key={note}>{note}</p>
          ))}
          {unsearchable.map((dataset) => (
            <p key={formatVersion(dataset)}>
              {formatVersion(dataset)} cannot be searched by student: {dataset.text}
            </p>
          ))}
        </Notice>
      )}
    </>
  );
}
