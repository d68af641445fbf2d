import type { Miss } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { Prose } from '../text/prose';

/** The tutor's words and the judge's finding, where the miss has them. */
export function Evidence({ quotation, note }: Pick<Miss, 'quotation' | 'note'>): ReactNode {
  return (
    <div className="stack tight small">
      {quotation && <Prose text={quotation} highlights={[{ kind: 'miss', start: 0, end: quotation.length }]} />}
      {note && (
        <div className="muted">
          <Prose text={note} />
        </div>
      )}
    </div>
  );
}
