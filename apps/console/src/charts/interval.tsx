import './charts.css';
import type { Estimate, MetricInfo } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { interval, score } from '../text/format';
import { reword } from '../text/wording';

type Range = MetricInfo['range'];
type Figure = Pick<Estimate, 'value' | 'low' | 'high'>;

interface IntervalProps {
  figure: Figure;
  range: Range;
  /** A dashed line to read the value against. */
  mark?: number | null;
  /** An earlier value, as a hollow dot joined to this one. */
  from?: number | null;
  reference?: boolean;
}

/** A value and its interval on a scale. It always stands beside the same in figures. */
export function Interval({
  figure: { value, low, high },
  range: [least, most],
  mark,
  from,
  reference,
}: IntervalProps): ReactNode {
  const x = (at: number): string => `${Math.min(Math.max((100 * (at - least)) / (most - least), 0), 100)}%`;
  return (
    <svg className="plot" height={14} data-reference={reference || undefined} aria-hidden>
      <line className="axis" x1="0" x2="100%" y1={7} y2={7} />
      {low !== null && high !== null && <line className="interval" x1={x(low)} x2={x(high)} y1={7} y2={7} />}
      {mark != null && <line className="mark" x1={x(mark)} x2={x(mark)} y1={-1} y2={15} />}
      {from != null && value !== null && (
        <>
          <line stroke="currentColor" strokeWidth={1.5} x1={x(from)} x2={x(value)} y1={7} y2={7} />
          <circle className="hollow" cx={x(from)} cy={7} r={3.5} />
        </>
      )}
      {value !== null && <circle cx={x(value)} cy={7} r={4} />}
    </svg>
  );
}

/** A figure that leads to its trials, where they are at hand. */
export function Linked({ to, children }: { to?: string; children: ReactNode }): ReactNode {
  return to ? (
    <Link className="quiet-link" to={to}>
      {children}
    </Link>
  ) : (
    <span>{children}</span>
  );
}

export function Score({
  estimate,
  to,
  ...plot
}: Omit<IntervalProps, 'figure'> & { estimate?: Estimate; to?: string }): ReactNode {
  if (estimate?.value == null)
    return (
      <span className="muted" title={estimate?.reason && reword(estimate.reason)}>
        {score(null)}
      </span>
    );
  return (
    <div className="score" title={estimate.n > 0 ? `From ${estimate.n} scored` : undefined}>
      <div>
        <Linked to={to}>{score(estimate.value)}</Linked> <span className="range">{interval(estimate)}</span>
      </div>
      <Interval figure={estimate} {...plot} />
    </div>
  );
}

export function MetricHeading({ metric }: { metric: MetricInfo }): ReactNode {
  return (
    <>
      <span className="metric-title">{metric.title}</span>
      {metric.lower_is_better && ' lower is better'}
      <div className="scale" aria-hidden>
        {metric.range.map((end) => (
          <span key={end}>{String(end).replace('-', '−')}</span>
        ))}
      </div>
    </>
  );
}

/** Each metric in a sentence. */
export function Explanations({
  metrics,
  notes = {},
}: {
  metrics: MetricInfo[];
  notes?: Record<string, string | undefined>;
}): ReactNode {
  return (
    <dl className="explanations">
      {metrics.map(({ name, title, description }) => (
        <div key={name}>
          <dt>{title}</dt>
          <dd>{description}</dd>
          {notes[name] && <dd className="warn">No value: {reword(notes[name])}</dd>}
        </div>
      ))}
    </dl>
  );
}
