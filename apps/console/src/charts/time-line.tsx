import './charts.css';
import type { MetricInfo, TrendPoint } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { interval, score } from '../text/format';

const [WIDTH, HEIGHT] = [720, 230];
const [LEFT, RIGHT, TOP, BOTTOM] = [38, WIDTH - 10, 12, HEIGHT - 26];
/** Keeps the first and the last date's label inside the chart. */
const INSET = 36;
const QUARTERS = [0, 0.25, 0.5, 0.75, 1];
const LABEL_WIDTH = 84;

interface TimeLineProps {
  metric: MetricInfo;
  points: TrendPoint[];
  /** The first and the last date of the axis, which the lines of one view share. */
  span: [first: string, last: string];
}

/** One line of a trend, on the metric's whole range. A fall has a shape and a word of its own. */
export function TimeLine({ metric, points, span }: TimeLineProps): ReactNode {
  const [first, last] = span.map(Date.parse) as [number, number];
  const [least, most] = metric.range;
  const across = (day: string): number =>
    LEFT + INSET + (last > first ? (Date.parse(day) - first) / (last - first) : 0.5) * (RIGHT - LEFT - 2 * INSET);
  const up = (value: number): number => BOTTOM - ((value - least) / (most - least)) * (BOTTOM - TOP);
  const labelled: string[] = [];
  for (const { start } of points)
    if (labelled.length === 0 || across(start) - across(labelled.at(-1)!) >= LABEL_WIDTH) labelled.push(start);
  return (
    <svg
      className="plot"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      style={{ maxWidth: '56rem' }}
      role="img"
      aria-label={`${metric.title} over time`}
    >
      {QUARTERS.map((part) => least + part * (most - least)).map((value) => (
        <g key={value}>
          <line className="axis" x1={LEFT} x2={RIGHT} y1={up(value)} y2={up(value)} />
          <text x={LEFT - 8} y={up(value) + 4} textAnchor="end">
            {score(value)}
          </text>
        </g>
      ))}
      {labelled.map((day) => (
        <text key={day} x={across(day)} y={BOTTOM + 18} textAnchor="middle">
          {day}
        </text>
      ))}
      <polyline
        fill="none"
        stroke="currentColor"
        points={points.map(({ start, value }) => `${across(start)},${up(value)}`).join(' ')}
      />
      {points.map(({ start, value, low, high, fall }) => (
        <g key={start} className={fall ? 'bad' : undefined} transform={`translate(${across(start)} 0)`}>
          <title>{`${start}: ${score(value)} (${interval({ low, high })})`}</title>
          {low !== null && high !== null && <line className="interval" y1={up(low)} y2={up(high)} />}
          {fall ? (
            <path fill="currentColor" d={`M-7 ${up(value) - 5} h14 l-7 12 z`} />
          ) : (
            <circle cy={up(value)} r={3.5} />
          )}
          {fall && (
            <text x={10} y={up(value) + 16}>
              Worse
            </text>
          )}
        </g>
      ))}
    </svg>
  );
}
