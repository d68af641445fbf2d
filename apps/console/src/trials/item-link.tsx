import type { Excerpted } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { Link } from 'react-router';

/** A trial or an item in a list: its number, and the item's first words. Its id stands in where there is no text. */
export function ItemLink({ to, row }: { to: string; row: Excerpted & { position: number; key: string } }): ReactNode {
  return (
    <Link className="quiet-link trial-link" to={to} title={row.key}>
      <span className="muted">{row.position}</span>{' '}
      <span className="key" dir="auto">
        {row.excerpt || row.key}
      </span>
    </Link>
  );
}
