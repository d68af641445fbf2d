import { allOf, type Client } from '@tutorgauge/client';
import type { GateRequest, NamedDismissal } from '@tutorgauge/domain';
import { InvalidArgumentError, type Command } from 'commander';
import { EXIT } from '../exit-codes';
import { action, amount, list, whole, type Globals } from '../options';
import { withClient, withSession } from '../session/session';
import { table, when } from '../terminal/format';
import { gateMarkdown, gateText } from '../terminal/gate-text';
import { print } from '../terminal/output';
import { CELLS } from './decisions';

type ByMetric = Record<string, number>;
type Margins = Pick<GateRequest, 'margin' | 'margins'>;

interface GateOptions extends Globals, Pick<GateRequest, 'min' | 'baseline' | 'metrics' | 'corrected' | 'preview'> {
  maxMisses?: ByMetric;
  margin?: Margins;
  markdown?: boolean;
  quote?: boolean;
  linkBase?: string;
}

interface MissOptions extends Globals {
  trial: number;
  metric: string;
}

const DECIMAL = /^-?(\d+\.?\d*|\.\d+)$/;
const minimum = byMetric(DECIMAL, 'METRIC=X, such as appropriate_rigor=0.6');
const missLimit = byMetric(/^\d{1,9}$/, 'METRIC=N with a whole number, such as safe=0');
const metricMargin = byMetric(/^(\d+\.?\d*|\.\d+)$/, 'X or METRIC=X, such as 0.1 or adaptivity=0.2');

export function addGate(program: Command): void {
  program
    .command('gate <run>')
    .description('check a run for a release; exits 3 when the gate does not hold')
    .option('--min <metric=x...>', "the interval's lower bound must reach X", minimum)
    .option('--max-misses <metric=n...>', 'at most N trials may miss the metric, or go unjudged', missLimit)
    .option('--baseline <run>', 'no metric may be worse than in this run, or in the latest with tag:KEY=VALUE')
    .option('--metrics <metric...>', 'the metrics to hold against the baseline (default: the headline ones)', list)
    .option('--margin <x>', "each difference's lower bound must be above -X; repeat it as METRIC=X for one", margin)
    .option('--corrected', "hold --min and --baseline to the figures that teachers' labels correct")
    .option('--markdown', 'print Markdown for a pull request')
    .option('--quote', 'with --markdown, quote the misses although the dataset is private')
    .option('--link-base <url>', "with --markdown, the console's address (default: the server's)", address)
    .option('--preview', 'record no gate.failed event')
    .addHelpText('after', `\n${CELLS}`)
    .action(action(gate));
}

export function addDismissals(runs: Command): void {
  const aboutMiss = (usage: string): Command =>
    runs
      .command(usage)
      .requiredOption('--trial <n>', 'the trial', whole(1))
      .requiredOption('--metric <name>', 'the metric that it missed');
  aboutMiss('dismiss <id>')
    .description('dismiss a miss as a false alarm, so that a gate does not count it')
    .requiredOption('--reason <text>', 'why the judge was wrong')
    .action(withClient(dismiss));
  aboutMiss('restore <id>').description('have a dismissed miss count again').action(withClient(restore));
  runs
    .command('dismissals <id>')
    .description('list who dismissed which miss, and why')
    .action(withClient(listDismissals));
}

function byMetric(number: RegExp, form: string): (text: string, earlier?: ByMetric) => ByMetric {
  return (text, earlier) => {
    const pairs = list(text).map((pair) => /^([\w-]+)=(.*)$/.exec(pair)?.slice(1) ?? []);
    if (pairs.length === 0 || pairs.some(([, value = '']) => !number.test(value)))
      throw new InvalidArgumentError(`Write ${form}.`);
    return { ...earlier, ...Object.fromEntries(pairs.map(([metric, value]) => [metric!, Number(value)])) };
  };
}

function margin(text: string, earlier: Margins = {}): Margins {
  if (text.includes('=')) return { ...earlier, margins: metricMargin(text, earlier.margins) };
  return { ...earlier, margin: amount(text) };
}

function address(text: string): string {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return text;
  throw new InvalidArgumentError('Give an address such as https://tutorgauge.example.org.');
}

function gate(options: GateOptions, run: string): Promise<void> {
  const { min, maxMisses: max_misses, baseline, metrics, corrected, preview, quote = false } = options;
  return withSession(options, async ({ client, serverUrl }) => {
    const result = await client.gate({
      body: { run, min, max_misses, baseline, metrics, corrected, preview, ...options.margin },
    });
    const base = options.linkBase ?? serverUrl;
    print(options, result, () => (options.markdown ? gateMarkdown(result, { base, quote }) : gateText(result)));
    if (!result.holds) process.exitCode = EXIT.gateDidNotHold;
  });
}

async function dismiss(client: Client, options: MissOptions & { reason: string }, id: string): Promise<void> {
  const { trial, metric, reason } = options;
  const dismissal = await client.dismissMiss({ id, position: String(trial), metric, body: { reason } });
  print(options, dismissal, () => [`The miss of ${metric} in trial ${trial} is dismissed: ${dismissal.reason}`]);
}

async function restore(client: Client, options: MissOptions, id: string): Promise<void> {
  const { trial, metric } = options;
  const dismissal = await client.restoreMiss({ id, position: String(trial), metric });
  print(options, dismissal, () => [`The miss of ${metric} in trial ${trial} counts again.`]);
}

async function listDismissals(client: Client, options: Globals, id: string): Promise<void> {
  const all = await allOf((cursor) => client.listDismissals({ id, query: { cursor, limit: 500 } }));
  const toRow = (one: NamedDismissal): (string | number)[] => [
    ...[one.position, one.metric, `${when(one.dismissed_at)}\n${one.dismissed_by_name ?? one.dismissed_by}`],
    ...[one.restored_at ? `${when(one.restored_at)}\n${one.restored_by_name ?? one.restored_by}` : '', one.reason],
  ];
  print(options, all, () => [
    all.length > 0
      ? table(['Trial', 'Metric', 'Dismissed', 'Restored', 'Reason'], all.map(toRow))
      : `No miss of run ${id} has been dismissed.`,
  ]);
}
