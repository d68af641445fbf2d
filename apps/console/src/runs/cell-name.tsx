import { formatNaming, isBuiltinName, isHumanName, LOGGED, type Run, type RunNaming } from '@tutorgauge/domain';
import type { ReactNode } from 'react';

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
