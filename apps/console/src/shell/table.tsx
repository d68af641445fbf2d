import type { ReactNode } from 'react';

export interface Column<Row> {
  title: ReactNode;
  cell: (row: Row) => ReactNode;
  /** Aligned to the right, in figures of one width. */
  numeric?: boolean;
  width?: string;
}

interface TableProps<Row> {
  /** Its name for a screen reader. */
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  isCurrent?: (row: Row) => boolean;
  /** On a phone each row becomes a block, with its columns' titles in it. */
  stacks?: boolean;
}

/** The first column heads its row. A table that is too wide scrolls, also by keyboard. */
export function Table<Row>({ label, columns, rows, isCurrent, stacks }: TableProps<Row>): ReactNode {
  return (
    <div className="table-frame" role="group" aria-label={label} tabIndex={0}>
      <table aria-label={label} data-stacks={stacks || undefined}>
        <thead>
          <tr>
            {columns.map(({ title, numeric, width }, index) => (
              <th key={index} scope="col" className={numeric ? 'number' : undefined} style={{ width }}>
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, position) => (
            <tr key={position} aria-current={isCurrent?.(row) || undefined}>
              {columns.map(({ title, cell, numeric }, index) =>
                index === 0 ? (
                  <th key={index} scope="row">
                    {cell(row)}
                  </th>
                ) : (
                  <td
                    key={index}
                    className={numeric ? 'number' : undefined}
                    data-title={typeof title === 'string' ? title : undefined}
                  >
                    {cell(row)}
                  </td>
                ),
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
