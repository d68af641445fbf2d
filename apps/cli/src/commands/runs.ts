import { setTimeout as sleep } from 'node:timers/promises';
import { allOf, type Client } from '@tutorgauge/client';
import { formatNaming, InputError, UnavailableError, type RejudgeRequest, type Run } from '@tutorgauge/domain';
import { Option, type Command } from 'commander';
import { storedName } from '../files/dataset-source';
import { filesAt, upload } from '../files/inputs';
import { save, saveReport, saveRun } from '../files/outputs';
import { readRubrics, RUBRIC_HELP } from '../files/rubrics';
import { action, list, whole, type Globals } from '../options';
import { awaitResult } from '../session/jobs';
import { withClient } from '../session/session';
import { correctedText } from '../terminal/corrected-text';
import { sections, spent, table, when } from '../terminal/format';
import { missesText } from '../terminal/misses-text';
import { print } from '../terminal/output';
import { runText } from '../terminal/run-text';
import { addExplain } from './explain';
import { toRunOptions, printEstimate, startAndFollow, withFollowOptions, type FollowOptions } from './follow';
import { addDismissals } from './gate';
import { addEdit, toNaming, withNamingOptions, type NamingOptions } from './naming';
import { DATASET_HELP, presetOption } from './run';
import { addSample } from './sample';
import { showSlices } from './slices';

const LONGEST_SUMMARY_MS = 120_000;

export function addRuns(program: Command): void {
  const runs = program.command('runs').description('list, show, continue, export and delete runs');
  runs
    .command('list')
    .description('list runs, newest first')
    .option('--dataset <name>', 'only the runs on this dataset')
    .action(withClient(listRuns));
  runs
    .command('show <id>')
    .description('show a run with all its metrics, or its trials')
    .option('--trials', 'list the trials')
    .addOption(
      new Option('--by <tag>', "give each metric for each value of the items' tag").conflicts([
        'trials',
        'trial',
        'missed',
      ]),
    )
    .option('--missed <metric>', 'list the trials that missed a criterion or a yes-or-no metric, worst first')
    .option('--prompts', 'print the text of each prompt mode')
    .option('--trial <n>', 'show one trial: context, replay and verdict', whole(1))
    .action(withClient(show));
  withFollowOptions(runs.command('resume <id>').description('continue a run and retry its failed trials')).action(
    action((options: FollowOptions, id: string) =>
      startAndFollow(options, (client) => client.resumeRun({ id, body: toRunOptions(options) })),
    ),
  );
  addEdit(runs);
  addDismissals(runs);
  addExplain(runs);
  addSample(runs);
  runs.command('cancel <id>').description('stop a run, keeping what it has paid for').action(withClient(cancel));
  runs.command('delete <id>').description('delete a run with its replays and verdicts').action(withClient(remove));
  withFollowOptions(
    withNamingOptions(runs.command('rejudge <id>'))
      .description("score a run's replays with another judge or scorer, as a new run")
      .option('--judge <model>', "the judge (default: the run's)")
      .addOption(presetOption())
      .option('--scorer <name>', "paper or blind (default: the run's)")
      .option('--add-scorer <name...>', 'scorers to add; only they are paid for', list)
      .option('--rubric <rubric...>', `rubrics to add, and only they are paid for: ${RUBRIC_HELP}`, list)
      .option('--no-taxonomy', 'leave out the breakdown of moves')
      .option('--dry-run', 'estimate calls, tokens and cost, and make no call')
      .option('--fresh', 'start anew although this has been done'),
  ).action(action(rejudge));
  runs
    .command('export <id>')
    .description("write a run in the upstream benchmark's layout, or as one flat row for each trial")
    .requiredOption('--out <path>', 'the folder, or with --format the file')
    .addOption(new Option('--format <format>', 'write flat rows').choices(['csv', 'jsonl']))
    .option('--no-text', 'with --format, leave out the text of every conversation')
    .action(withClient(exportRun));
  runs
    .command('import <path...>')
    .description("make a run from upstream's result folders or published replays, with no model call")
    .requiredOption('--dataset <dataset>', DATASET_HELP)
    .action(withClient(importRun));
  program
    .command('report <run...>')
    .description('write one HTML file about some runs, which opens with no network')
    .requiredOption('--out <file>', 'the file')
    .option('--no-text', 'leave out the text of every conversation')
    .action(withClient(report));
}

async function listRuns(client: Client, options: Globals & { dataset?: string }): Promise<void> {
  const runs = await allOf((cursor) => client.listRuns({ query: { cursor, limit: 200, dataset: options.dataset } }));
  const rows = runs.map(
    ({
      id,
      status,
      reason,
      dataset,
      cells,
      scored,
      planned,
      failed,
      cost_usd,
      known_cost_usd,
      created_at,
      ...naming
    }) => [
      ...[
        [id, ...formatNaming(naming)].join('\n'),
        status === 'running' && reason ? 'interrupted' : status,
        dataset.name,
        [...new Set(cells.map(({ tutor }) => tutor))].join('\n'),
      ],
      ...[`${scored}/${planned}`, failed, spent({ cost_usd, known_cost_usd }), when(created_at)],
    ],
  );
  print(options, runs, () => [
    rows.length > 0
      ? table(['Run', 'Status', 'Dataset', 'Tutors', 'Scored', 'Failed', 'Cost', 'Started'], rows)
      : 'No runs yet. `tutorgauge run` starts one.',
  ]);
}

async function show(
  client: Client,
  options: Globals & { trial?: number; trials?: boolean; prompts?: boolean; missed?: string; by?: string },
  id: string,
): Promise<void> {
  const run = await client.getRun({ id });
  if (options.by !== undefined) return showSlices(client, options, run, options.by);
  const formatCell = (cell: number): string => `${run.cells[cell]?.tutor}, ${run.cells[cell]?.mode}`;
  if (options.trial !== undefined) {
    const trial = await client.getTrial({ id, position: String(options.trial) });
    const { position, key, cell, label, stage, failure } = trial;
    const failed = failure
      ? [
          {
            title: `The ${failure.role} failed`,
            lines: [failure.reason, ...(failure.raw ? [`Its answer: ${failure.raw}`] : [])],
          },
        ]
      : [];
    return print(options, trial, () => [
      `Trial ${position} (${formatCell(cell)}) is ${stage}: ${key}, labelled ${label}.`,
      ...sections([...trial.sections, ...failed]),
    ]);
  }
  if (options.missed !== undefined) {
    const metric = options.missed;
    const misses = await allOf((cursor) => client.listMisses({ id, query: { metric, cursor, limit: 500 } }));
    return print(options, misses, () => missesText(run, metric, misses));
  }
  if (options.prompts) {
    const found = await client.getRunPrompts({ id });
    return print(options, found, () =>
      sections(found.modes.map(({ name, prompt }) => ({ title: name, lines: [prompt] }))),
    );
  }
  if (options.trials) {
    const trials = await allOf((cursor) => client.listTrials({ id, query: { cursor, limit: 500 } }));
    const lines = trials.map(({ position, stage, cell, label, key, failure }) =>
      [position, stage, formatCell(cell), label, key, failure?.reason ?? []].flat().join('\t'),
    );
    return print(options, trials, () => [['Trial\tStage\tCell\tLabel\tItem\tFailure', ...lines].join('\n')]);
  }
  const { cells: samples } = await client.getCorrected({ id });
  const cells = run.cells.map((cell, index) => ({ ...cell, corrected: samples.find((one) => one.cell === index) }));
  print(options, { ...run, cells }, () => [
    ...runText(run, true),
    ...correctedText(run, samples),
    run.reason ?? run.trouble,
    `\`tutorgauge runs show ${id} --trial 1\` prints a trial, --trials lists them, and --missed METRIC those that missed.`,
  ]);
}

async function cancel(client: Client, options: Globals, id: string): Promise<void> {
  const run = await client.cancelRun({ id });
  print(options, run, () => [
    run.status === 'cancelled'
      ? `Run ${id} is cancelled. \`tutorgauge runs resume ${id}\` would continue it.`
      : `Run ${id} had already finished.`,
  ]);
}

async function remove(client: Client, options: Globals, id: string): Promise<void> {
  print(options, await client.deleteRun({ id }), () => [`Deleted run ${id}.`]);
}

async function rejudge(
  options: FollowOptions &
    NamingOptions &
    RejudgeRequest & { dryRun?: boolean; addScorer?: string[]; rubric?: string[] },
  id: string,
): Promise<void> {
  const { judge, preset, scorer, addScorer: scorers, fresh } = options;
  const body = {
    judge,
    preset,
    scorer,
    scorers,
    rubrics: await readRubrics(options.rubric),
    fresh,
    taxonomy: options.taxonomy ? undefined : false,
    ...toRunOptions(options),
    ...toNaming(options),
  };
  if (options.dryRun) return printEstimate(options, (client) => client.dryRejudge({ id, body }));
  return startAndFollow(options, (client) => client.rejudgeRun({ id, body }));
}

async function exportRun(
  client: Client,
  options: Globals & { out: string; format?: 'csv' | 'jsonl'; text: boolean },
  id: string,
): Promise<void> {
  const { out, format, text } = options;
  if (format) {
    await save(out, (await client.exportRows({ id, query: { format, text: text ? 'true' : 'false' } })).body!);
    return print(options, { id, out, format }, () => [`Wrote one row for each trial to ${out}.`]);
  }
  if (!text) throw new InputError('Only flat rows can leave out the text. Add --format csv or --format jsonl.');
  await client.getRun({ id });
  const files = await saveRun(client, id, options.out);
  print(options, { id, out: options.out, files }, () => [`Wrote ${files.join(', ')} to ${options.out}.`]);
}

async function importRun(client: Client, options: Globals & { dataset: string }, paths: string[]): Promise<void> {
  const results = await filesAt(paths, (name) => /\.(jsonl?|csv)$/i.test(name));
  const body = { dataset: await storedName(client, options.dataset), upload_id: await upload(client, { results }) };
  const { run_id: id } = await awaitResult<{ run_id: string }>(client, await client.importRuns({ body }));
  const run = await summarised(client, id);
  print(options, run, () => runText(run));
}

async function summarised(client: Client, id: string): Promise<Run> {
  for (const until = Date.now() + LONGEST_SUMMARY_MS; Date.now() < until; await sleep(200)) {
    const run = await client.getRun({ id });
    if (run.status !== 'running') return run;
  }
  throw new UnavailableError(
    `Run ${id} is imported, but has no scores yet. Check that the metrics service is running.`,
  );
}

async function report(
  client: Client,
  options: Globals & { out: string; text: boolean },
  runs: string[],
): Promise<void> {
  await saveReport(client, runs, options.out, options.text);
  print(options, { out: options.out, runs }, () => [`Wrote ${options.out}.`]);
}
