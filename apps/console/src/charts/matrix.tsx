import './charts.css';
import { IconCheck } from '@tabler/icons-react';
import type { CSSProperties, ReactNode } from 'react';
import { Table, type Column } from '../shell/table';
import { count, words } from '../text/format';
import { Linked } from './interval';

interface MatrixProps {
  label: string;
  /** What the rows are. */
  corner: string;
  /** By gold label, then by what the tutor gave. */
  counts: Record<string, Record<string, number>>;
  /** The rows' order, and the first columns', which a database does not keep. */
  order: string[];
  buildPath: (gold: string, given: string) => string;
}

/** Counts of trials, shaded by their share of the row. A tick marks agreement with the gold. */
export function Matrix({ label, corner, counts, order, buildPath }: MatrixProps): ReactNode {
  const rows = order.filter((gold) => gold in counts);
  const given = new Set([
    ...order,
    ...rows.flatMap((gold) => Object.keys(counts[gold]!).filter((name) => counts[gold]![name])),
  ]);
  const columns = [...given].map((name): Column<string> => ({
    title: words(name),
    numeric: true,
    width: `${76 / given.size}%`,
    cell(gold) {
      const trials = counts[gold]![name] ?? 0;
      const total = Object.values(counts[gold]!).reduce((sum, each) => sum + each, 0);
      return (
        <span className="heat" style={{ '--share': trials / Math.max(total, 1) } as CSSProperties}>
          {gold === name && <IconCheck size={14} role="img" aria-label="Agrees with the gold:" />}
          <Linked to={trials > 0 ? buildPath(gold, name) : undefined}>{count(trials)}</Linked>
        </span>
      );
    },
  }));
  return <Table label={label} rows={rows} columns={[{ title: corner, cell: words }, ...columns]} />;
}
