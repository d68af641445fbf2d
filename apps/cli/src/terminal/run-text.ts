import {
  formatTags,
  type BuildEstimate,
  type CalibrationSummary,
  type DryRun,
  type Estimate,
  type MetricInfo,
  type Run,
} from '@tutorgauge/domain';
import { breakdownTexts, gaveWayText, repeatLines } from './breakdown-text';
import {
  bullets,
  caveats,
  count,
  counted,
  dollars,
  figure,
  interval,
  spendingTable,
  spent,
  table,
  when,
} from './format';

type Paragraphs = (string | false | null)[];
type Column = { title: string; metrics: Record<string, Estimate>; counts?: string };

const COLUMNS_IN_TABLE = 3;

/** `detailed` adds every metric and the benchmark's own breakdowns. */
export function runText(run: Run, detailed = false): Paragraphs {
  const { dataset, cells, metric_info } = run;
  const shown = metric_info.filter(({ headline, lower_is_better: isWarning }) => headline || isWarning || detailed);
  const formatTitle = ({ tutor, mode }: Run['cells'][number]): string => `${tutor}\n${mode}`;
  const formatCellName = ({ tutor, mode }: Run['cells'][number]): string => `${tutor}, ${mode}`;
  const withFailures = cells.flatMap((cell) =>
    cell.metrics_with_failures ? { title: formatTitle(cell), metrics: cell.metrics_with_failures } : [],
  );
  const whyNull = shown.flatMap(({ name, title }) => {
    const reason = cells.map(({ metrics }) => metrics[name]).find((estimate) => estimate?.low === null)?.reason;
    return reason && run.scored > 0 ? `${title}: ${reason}` : [];
  });
  const tags = formatTags(run.tags);
  const items =
    run.sample === null ? counted(dataset.items, 'item') : `${count(run.sample)} of ${count(dataset.items)} items`;
  return [
    [
      `Run ${run.id} is ${run.status}: ${dataset.name}@${dataset.version}, ${items}, ${when(run.finished_at ?? run.created_at)}.`,
      ...(run.name ? [`Name: ${run.name}`] : []),
      ...(tags.length > 0 ? [`Tags: ${tags.join(', ')}`] : []),
      `${run.student ? `Student ${run.student}, judge` : 'Judge'} ${run.judge}, scorer ${run.scorers.map(({ name, version }) => `${name} v${version}`).join(' with ')}.`,
    ].join('\n'),
    ...scoreTables(
      'Score [95% interval]',
      shown,
      cells.map((cell) => ({
        title: formatTitle(cell),
        metrics: cell.metrics,
        counts: `${cell.planned}, ${cell.scored}, ${cell.failed}`,
      })),
    ),
    ...scoreTables('Failures counted as misses', shown, withFailures),
    ...scoreTables(
      'Baselines with no model',
      shown,
      run.baselines.map(({ name, metrics }) => ({ title: name, metrics })),
    ),
    bullets(
      'Old misses',
      cells.flatMap((cell) => repeatLines(formatCellName(cell), cell.breakdowns)),
    ),
    ...cells.map((cell) => gaveWayText(formatCellName(cell), cell.breakdowns)),
    bullets('Why a value or interval is missing', whyNull),
    bullets(
      'Commonest failures',
      cells.flatMap((cell) =>
        cell.failures.map(({ count, role, reason }) => `${count} × ${role} (${formatCellName(cell)}): ${reason}`),
      ),
    ),
    bullets(
      'Refusals and empty replies, which are scored as answers',
      cells.flatMap(({ replies, ...cell }) =>
        replies && replies.refused + replies.empty > 0
          ? `${formatCellName(cell)}: ${count(replies.refused)} refused and ${count(replies.empty)} empty, of ${count(replies.total)}`
          : [],
      ),
    ),
    detailed &&
      bullets(
        'Answered by',
        (run.answered_by ?? []).map(
          ({ role, model, answered_by, calls }) => `${role} ${model}: ${answered_by}, ${counted(calls, 'call')}`,
        ),
      ),
    ...(detailed ? cells.flatMap((cell) => breakdownTexts(formatCellName(cell), cell.breakdowns)) : []),
    run.agreement &&
      table(
        [`Agreement with run ${run.origin.rejudges}`, 'Trials', 'Same', 'Kappa'],
        Object.entries(run.agreement).map(([name, { n, agreed, kappa }]) => [name, n, figure(agreed), figure(kappa)]),
      ),
    spendingTable(run.spending),
    [costText(run), calibrationText(run)].join('\n'),
    caveats(run.caveats),
  ];
}

/** Metrics run down the page, so that a table stays within a terminal's width. */
function scoreTables(corner: string, metrics: MetricInfo[], columns: Column[]): string[] {
  if (columns.length === 0) return [];
  const some = columns.slice(0, COLUMNS_IN_TABLE);
  const rows = metrics.map(({ name, title }) => [title, ...some.map((column) => interval(column.metrics[name]))]);
  if (some[0]?.counts) rows.push(['Planned, scored, failed', ...some.map(({ counts = '' }) => counts)]);
  return [
    table([corner, ...some.map(({ title }) => title)], rows),
    ...scoreTables(corner, metrics, columns.slice(COLUMNS_IN_TABLE)),
  ];
}

function costText(run: Run): string {
  const { calls, cost_usd, unpriced_calls, cells, hosts } = run;
  if (calls === 0 && hosts.length === 0) return 'No model was called, and no text was sent anywhere.';
  const each = cells.flatMap(({ tutor, mode, cost_per_conversation_usd: usd }) =>
    usd ? `${dollars(usd)} (${tutor}, ${mode})` : [],
  );
  const cost =
    cost_usd === null
      ? `${spent(run)}, since ${counted(unpriced_calls, 'call')} had no known price or reported no usage`
      : dollars(cost_usd);
  return [
    `Cost: ${cost}.`,
    each.length > 0 && `The tutor's cost for each conversation: ${each.join(', ')}.`,
    `Text goes to ${hosts.join(', ')}.`,
  ]
    .filter(Boolean)
    .join('\n');
}

function calibrationText({ calibration, rubric_calibrations = [] }: Run): string {
  const describe = (subject: string, { created_at, scored, labels }: CalibrationSummary): string => {
    const kappas = Object.entries(labels).map(([label, { kappa }]) => `${label} ${figure(kappa)}`);
    return `Latest calibration of this judge and ${subject} (${when(created_at)}, ${counted(scored, 'row')}), kappa: ${kappas.join(', ')}.`;
  };
  return [
    calibration
      ? describe('scorer', calibration)
      : "This judge and scorer have no calibration here. `tutorgauge calibrate` measures them against people's labels.",
    ...rubric_calibrations.map((one) => describe(`the rubric ${one.scorer}`, one)),
  ].join('\n');
}

export function dryRunText(estimate: DryRun | BuildEstimate): Paragraphs {
  const range = (part: { low: number; high: number } | null, say: (value: number) => string): string =>
    part ? `${say(part.low)} to ${say(part.high)}` : 'unknown';
  const rows = [...estimate.parts, { ...estimate, role: 'total', model: '' }].map((part) => [
    ...[part.role, part.model, count(part.calls)],
    ...[range(part.input_tokens, count), range(part.output_tokens, count), range(part.cost_usd, dollars)],
  ]);
  return [
    `A dry run of ${'trials' in estimate ? counted(estimate.trials, 'trial') : `a dataset of ${counted(estimate.items, 'item')}`}. No call was made.`,
    table(['Role', 'Model', 'Calls', 'Tokens in', 'Tokens out', 'Cost'], rows),
    estimate.cost_usd === null && 'A model has no known price. Give it a price: under models: in tutorgauge.yaml.',
    'earlier' in estimate &&
      estimate.earlier &&
      `The same run, ${estimate.earlier.id}, is ${estimate.earlier.status} and would be ${estimate.earlier.status === 'complete' ? 'shown, with no call' : 'continued'}.`,
    ...('warnings' in estimate ? estimate.warnings : []).map((text) => `Warning: ${text}`),
    estimate.hosts.length > 0 && `Text would go to ${estimate.hosts.join(', ')}.`,
    estimate.calls > 0 &&
      'The low end assumes a warm cache for prompts long enough to be cached, and terse answers, the high end no cache and some reasoning. Only --budget is a bound.',
  ];
}
