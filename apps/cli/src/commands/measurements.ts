import type { Client } from '@tutorgauge/client';
import { CalibrationFigure, type Calibration, type Latency } from '@tutorgauge/domain';
import type { Command } from 'commander';
import { EXIT } from '../exit-codes';
import { storedName } from '../files/dataset-source';
import { filesAt, readMode, upload } from '../files/inputs';
import { readRubric, RUBRIC_HELP } from '../files/rubrics';
import { assignments, VAR_OPTION, whole, type Globals } from '../options';
import { awaitResult } from '../session/jobs';
import { withClient } from '../session/session';
import { bullets, count, counted, interval, sections, table, UNKNOWN } from '../terminal/format';
import { print } from '../terminal/output';
import { presetOption, DATASET_HELP, JSON_TURN_HELP, PLAIN_TURNS_HELP } from './run';

interface CalibrateOptions extends Globals {
  labels: string;
  judge: string;
  preset?: 'paper';
  scorer?: string;
  run?: string;
  rubric?: string;
  concurrency?: number;
  disagreements: number;
}

interface LatencyOptions extends Globals {
  tutor: string;
  dataset: string;
  mode?: string;
  var?: Record<string, string>;
  student?: string;
  plainTurns?: boolean;
  sample?: number;
}

export function addMeasurements(program: Command): void {
  program
    .command('calibrate')
    .description("measure a judge against people's labels")
    .requiredOption('--labels <file>', 'labelled replays, as JSON Lines or a table')
    .requiredOption('--judge <model>', 'the judge to measure')
    .addOption(presetOption())
    .option('--scorer <name>', "blind (the default), or paper for rows that carry the moment's gold")
    .option('--run <id>', 'the run whose replays were labelled; its scorer is then the default')
    .option('--rubric <rubric>', `a rubric to measure in place of a scorer: ${RUBRIC_HELP}`)
    .option('--concurrency <n>', 'rows judged at once (default: 16)', whole(1, 256))
    .option('--disagreements <n>', 'how many disagreements to print', whole(0), 3)
    .action(withClient(calibrate));
  program
    .command('latency')
    .description('time a tutor, one streamed call at a time')
    .requiredOption('--tutor <model>', 'the tutor to time')
    .requiredOption('--dataset <dataset>', DATASET_HELP)
    .option(...VAR_OPTION, assignments)
    .option('--mode <mode>', 'the prompt mode, or your own as NAME=prompt.md (default: plain)')
    .option('--student <model>', 'the simulated student (default: the built-in one)')
    .option('--sample <n>', 'items to play, each from another conversation (default: 20)', whole(1, 1000))
    .option('--plain-turns', PLAIN_TURNS_HELP)
    .option('--no-plain-turns', JSON_TURN_HELP)
    .action(withClient(latency));
}

async function calibrate(client: Client, options: CalibrateOptions): Promise<void> {
  const { judge, preset, scorer, concurrency } = options;
  const rubric = options.rubric === undefined ? undefined : await readRubric(options.rubric);
  const upload_id = await upload(client, { labels: await filesAt([options.labels]) });
  const result = await awaitResult<Calibration>(
    client,
    await client.createCalibration({
      body: { upload_id, judge, preset, scorer, rubric, concurrency, run_id: options.run },
    }),
  );
  const rows = Object.entries(result.labels).map(([label, found]) => [
    ...[label, found.n],
    ...CalibrationFigure.options.map((name) => interval({ value: found[name], ...found.intervals[name] })),
    interval({ value: found.macro_f1 ?? null, low: null, high: null, ...found.macro_f1_interval }),
  ]);
  const said = (yes: boolean): string => (yes ? 'yes' : 'no');
  print(options, result, () => [
    `${result.judge} with the ${result.scorer} ${rubric ? 'rubric' : 'scorer'}: ${counted(result.planned, 'row')}, ${count(result.scored)} scored, ${count(result.failed)} failed.`,
    table(['Label', 'Rows', 'Precision', 'Recall', 'F1', 'Kappa', 'Macro-F1'], rows),
    bullets(
      'Left out, since the judge could not decide or the criterion did not apply',
      Object.entries(result.labels).flatMap(([label, { left_out }]) =>
        left_out ? `${label}: ${counted(left_out, 'row')}` : [],
      ),
    ),
    bullets(
      'Commonest failures',
      result.failures.slice(0, 5).map(({ count, reason }) => `${count} × ${reason}`),
    ),
    ...result.disagreements
      .slice(0, options.disagreements)
      .flatMap((one) => [
        `── ${one.key}, ${one.label}: people say ${one.levels?.people ?? said(one.people)}, the judge says ${one.levels?.judge ?? said(one.judge)}`,
        ...sections(one.sections),
      ]),
    `${counted(result.disagreement_count, 'disagreement')} in all. --disagreements N prints more, and --json has up to 1,000.`,
  ]);
  if (result.failed > 0) process.exitCode = EXIT.failed;
}

async function latency(client: Client, options: LatencyOptions): Promise<void> {
  const { tutor, student, sample } = options;
  const mode = options.mode === undefined ? undefined : await readMode(options.mode);
  const body = {
    dataset: await storedName(client, options.dataset),
    tutor,
    vars: options.var,
    student,
    sample,
    mode,
    plain_turns: options.plainTurns,
  };
  const result = await awaitResult<Latency>(client, await client.probeLatency({ body }));
  const { all, first_turn, later_turns } = result.first_token;
  const measures = {
    'First visible token': all,
    '  on the first turn': first_turn,
    '  on later turns': later_turns,
    'Whole reply': result.total,
  };
  const time = (ms: number | null): string => (ms === null ? UNKNOWN : `${count(Math.round(ms))} ms`);
  print(options, result, () => [
    `${result.tutor}, ${result.mode}: ${counted(result.calls, 'call')} over ${counted(result.items, 'item')}, one at a time.`,
    table(
      ['Measure', 'Calls', 'p50', 'p95'],
      Object.entries(measures).map(([name, { n, p50_ms, p95_ms }]) => [name, n, time(p50_ms), time(p95_ms)]),
    ),
    Boolean(result.not_streamed) &&
      `${result.tutor} does not stream: ${counted(result.not_streamed!, 'call')} came whole, so a student waits for the whole reply.`,
    result.without_output > 0 && `${counted(result.without_output, 'call')} showed nothing, and had no first token.`,
    result.failed > 0 && `${counted(result.failed, 'conversation')} broke off.`,
  ]);
  if (result.failed > 0) process.exitCode = EXIT.failed;
}
