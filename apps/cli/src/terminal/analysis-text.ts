import type { Explanation, Run, Slice, Trend, TrendPoint } from '@tutorgauge/domain';
import { bullets, caveats, count, counted, figure, interval, table } from './format';

type Paragraphs = (string | false)[];
type SlicedRun = Omit<Run, 'cells'> & { cells: (Run['cells'][number] & { slices: Slice[] })[] };

const METRICS_IN_A_TABLE = 3;
const TRIALS_LISTED = 20;

const oneLine = (text: string): string => text.replace(/\s+/g, ' ');

export function slicesText(run: SlicedRun, by: string): Paragraphs {
  const name = ({ value }: Slice): string => (value === null ? '(no tag)' : oneLine(value));
  const cells = run.cells.flatMap(({ tutor, mode, slices }): Paragraphs => {
    const shown = run.metric_info.filter((metric) => slices.some(({ metrics }) => metrics[metric.name]?.value != null));
    const tables = Array.from({ length: Math.max(1, Math.ceil(shown.length / METRICS_IN_A_TABLE)) }, (_, at) => {
      const some = shown.slice(at * METRICS_IN_A_TABLE, (at + 1) * METRICS_IN_A_TABLE);
      const rows = slices.map((slice) => [
        name(slice) + (slice.too_little_data ? ' *' : ''),
        count(slice.scored) + (slice.failed > 0 ? ` (${count(slice.failed)} failed)` : ''),
        ...some.map((metric) => interval(slice.metrics[metric.name])),
      ]);
      return table([by, 'Scored', ...some.map((metric) => metric.name)], rows);
    });
    const short = slices.flatMap((slice) =>
      slice.too_little_data ? `* ${name(slice)}: ${slice.too_little_data}` : [],
    );
    const empty = run.metric_info.filter((metric) => metric.headline && !shown.includes(metric));
    const why = empty.map((metric) => `${metric.name}: ${slices[0]?.metrics[metric.name]?.reason}`);
    return [`${tutor}, ${mode}`, ...tables, short.join('\n'), slices.length > 0 && bullets('No value', why)];
  });
  return [
    `Run ${run.id} by ${by}, with 95% intervals. Where two overlap widely, the slices may not differ.`,
    ...cells,
    caveats(run.caveats),
  ];
}

export function trendText({ metric, by, points, lines, caveats: all }: Trend): Paragraphs {
  const describeFall = ({ fall }: TrendPoint): string =>
    fall
      ? `${metric.lower_is_better ? 'ROSE' : 'FELL'} by ${figure(Math.abs(fall.difference))} against the ${by}s since ${fall.since}`
      : '';
  const tables = lines.map(({ name }) => {
    const rows = points
      .filter(({ line }) => line === name)
      .map((point) => [point.start, interval(point), count(point.n), describeFall(point)]);
    return rows.length > 0 && `${name}\n${table(['From', metric.name, 'Conversations', ''], rows)}`;
  });
  return [
    points.length > 0 ? `${metric.title} by ${by}, with 95% intervals.` : `${metric.title} has no point to show.`,
    ...tables,
    points.length > 1 && !points.some(({ fall }) => fall) && `No ${by} is shown to be worse than those before it.`,
    caveats(all),
  ];
}

function listTrials(positions: number[]): string {
  const more = positions.length - TRIALS_LISTED;
  return positions.slice(0, TRIALS_LISTED).join(', ') + (more > 0 ? ` and ${more} more (--json lists all)` : '');
}

export function explanationText(explanation: Explanation): Paragraphs {
  const { run_id, metrics, missed, read, failed, patterns, others, caveat } = explanation;
  const sample = read + failed < missed ? ` The counts are of a random ${count(read)}.` : '';
  return [
    `In run ${run_id}, ${counted(missed, 'trial')} missed one of ${metrics.join(', ')}.${sample}`,
    ...patterns.map((pattern, index) =>
      [
        `${index + 1}. ${pattern.title}: ${count(pattern.count)} of ${counted(read, 'trial')}`,
        pattern.description,
        ...pattern.quotations.map(
          ({ position, turn, quotation }) => `Trial ${position}, turn ${turn}: "${oneLine(quotation)}"`,
        ),
        `Try in the prompt: ${pattern.suggestion}`,
        `Trials: ${listTrials(pattern.trials)}`,
      ].join('\n   '),
    ),
    others.length > 0 && `In no pattern, ${counted(others.length, 'trial')}: ${listTrials(others)}`,
    failed > 0 &&
      `The judge gave no valid answer on ${counted(failed, 'trial')}. Run this again to pay for only those.`,
    `${caveat} \`tutorgauge runs show ${run_id} --trial N\` prints a trial.`,
  ];
}
