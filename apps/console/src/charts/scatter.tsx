import './charts.css';
import type { Estimate, MetricInfo } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { score } from '../text/format';

export interface Point {
  /** Its number in the table that goes with the chart. */
  number: number;
  title: string;
  x: number;
  y: Estimate;
}

const [WIDTH, HEIGHT] = [520, 230];
const [LEFT, RIGHT, TOP, BOTTOM] = [38, WIDTH - 30, 12, HEIGHT - 40];
const QUARTERS = [0, 0.25, 0.5, 0.75, 1];

/** The first round number above the greatest value whose quarters are round too. */
function axisEnd(greatest: number): number {
  if (greatest <= 0) return 1;
  const unit = 10 ** Math.floor(Math.log10(greatest));
  return unit * ([2, 4, 6, 8, 10].find((step) => step * unit > greatest) ?? 20);
}

interface ScatterProps {
  points: Point[];
  metric: MetricInfo;
  axis: string;
  format: (x: number) => string;
}

export function Scatter({ points, metric, axis, format }: ScatterProps): ReactNode {
  const end = axisEnd(Math.max(...points.map(({ x }) => x)));
  const [least, most] = metric.range;
  const across = (x: number): number => LEFT + (x / end) * (RIGHT - LEFT);
  const up = (y: number): number => BOTTOM - ((y - least) / (most - least)) * (BOTTOM - TOP);
  return (
    <svg
      className="plot"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      style={{ maxWidth: '38rem' }}
      role="img"
      aria-label={`${metric.title} against ${axis.toLowerCase()}`}
    >
      {QUARTERS.map((part) => {
        const y = least + part * (most - least);
        return (
          <g key={part}>
            <line className="axis" x1={LEFT} x2={RIGHT} y1={up(y)} y2={up(y)} />
            <text x={LEFT - 8} y={up(y) + 4} textAnchor="end">
              {score(y)}
            </text>
            <text x={across(part * end)} y={BOTTOM + 18} textAnchor="middle">
              {format(part * end)}
            </text>
          </g>
        );
      })}
      <text x={(LEFT + RIGHT) / 2} y={HEIGHT - 3} textAnchor="middle">
        {axis}
      </text>
      {points.map(({ number, x, y: { low, high } }) =>
        low === null || high === null ? null : (
          <line key={number} className="interval" x1={across(x)} x2={across(x)} y1={up(low)} y2={up(high)} />
        ),
      )}
      {points.map(({ number, title, x, y }) => (
        <g key={number} className="point" transform={`translate(${across(x)} ${up(y.value ?? least)})`}>
          <title>{`${title}: ${score(y.value)} at ${format(x)}`}</title>
          <circle r={9} stroke="var(--surface)" />
          <text y={4} textAnchor="middle">
            {number}
          </text>
        </g>
      ))}
    </svg>
  );
}
