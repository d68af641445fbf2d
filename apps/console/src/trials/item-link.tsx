import type { Excerpted } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Prose } from '../text/prose';

/** A trial or an item in a list: its number, and the item's first words. Its id stands in where there is no text. */
export function ItemLink({ to, row }: { to: string; row: Excerpted & { position: number; key: string } }): ReactNode {
  return (
    <Link className="quiet-link trial-link" to={to} title={row.key}>
      <span className="muted">{row.position}</span>{' '}
      <span className="key">{row.excerpt ? <Prose text={row.excerpt} /> : row.key}</span>
    </Link>
  );
}
