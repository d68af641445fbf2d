import { formatNaming, isBuiltinName, isHumanName, LOGGED, type Run, type RunNaming } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { formatVersion } from '../shell/address';
import { count, dateTime } from '../text/format';

interface Named {
  tutor: string;
  mode: string | null;
}

export const isHuman = ({ tutor }: Pick<Named, 'tutor'>): boolean => isHumanName(tutor);
export const isBuiltin = ({ tutor }: Pick<Named, 'tutor'>): boolean => isBuiltinName(tutor);

export function cellTitle({ tutor, mode }: Named): string {
  return mode && !isHuman({ tutor }) && tutor !== LOGGED ? `${tutor} · ${mode}` : tutor;
}

/** A cell among those of other runs, where its run's name and tags tell it apart. */
export function namedCellTitle(cell: Named & RunNaming): string {
  const naming = formatNaming(cell).join(', ');
  return naming ? `${cellTitle(cell)} (${naming})` : cellTitle(cell);
}

export function runTitle({ name, cells, dataset }: Run): string {
  if (name) return name;
  if (cells[0]?.tutor === LOGGED) return `${dataset.name}, as logged`;
  const tutors = [...new Set(cells.map(({ tutor }) => tutor))];
  const [first, ...others] = [
    ...tutors.filter((tutor) => !isBuiltin({ tutor })),
    ...tutors.filter((tutor) => isBuiltin({ tutor })),
  ];
  return others.length === 0 ? `${first}` : `${first} and ${others.length === 1 ? others[0] : `${others.length} more`}`;
}

/** Enough of a run's id to tell it from the others in a list. */
export const shortId = ({ id }: Pick<Run, 'id'>): string => id.slice(0, 6);

/** What tells a run from others of the same tutors. */
export function describeRun(run: Run): string {
  const { kind, sample, trials, student, judge, scorers } = run;
  const modes = new Set(run.cells.flatMap((cell) => (isHuman(cell) ? [] : cell.mode)));
  return [
    formatVersion(run.dataset),
    sample !== null && `sample of ${count(sample)}`,
    trials > 1 && `${trials} tries`,
    kind !== 'observe' && [...modes].join(', '),
    student && `student ${student}`,
    `${kind === 'rejudge' ? 'rejudged' : 'judged'} by ${judge} (${scorers.map(({ name }) => name).join(', ')})`,
    dateTime(run.created_at),
    shortId(run),
  ]
    .filter(Boolean)
    .join(' · ');
}

/** A tutor over its prompt mode. */
export function CellName({ cell, note }: { cell: Named; note?: ReactNode }): ReactNode {
  return (
    <div className="cell-name">
      <div className="name">{cell.tutor}</div>
      <div className="muted small">
        {isHuman(cell) || cell.tutor === LOGGED
          ? 'the real tutor'
          : `${cell.mode}${isBuiltin(cell) ? ' · control' : ''}`}
        {note && <div>{note}</div>}
      </div>
    </div>
  );
}
