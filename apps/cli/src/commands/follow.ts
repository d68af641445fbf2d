import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ApiError, ConnectionError, type Client } from '@tutorgauge/client';
import { InputError, type DryRun, type RunOptions, type Progress, type Run, type StartedRun } from '@tutorgauge/domain';
import type { Command } from 'commander';
import { EXIT } from '../exit-codes';
import { saveRun } from '../files/outputs';
import { amount, readBudget, whole, type Globals } from '../options';
import { onInterrupt } from '../session/interrupt';
import { isDiskFull } from '../session/jobs';
import { withSession, type Session } from '../session/session';
import { counted, dollars, when } from '../terminal/format';
import { note, print } from '../terminal/output';
import { ProgressDisplay } from '../terminal/progress';
import { dryRunText, runText } from '../terminal/run-text';

export interface FollowOptions extends Globals {
  concurrency?: number;
  budget?: number | false;
  batch?: boolean;
  detach?: boolean;
  out?: string;
}

/** After Ctrl-C, how long the calls in flight get to be answered and stored. */
const WIND_DOWN_MS = 8000;
const LONGEST_OUTAGE_MS = 120_000;

export function withFollowOptions(command: Command): Command {
  return command
    .option('--concurrency <n>', 'replays in progress at once (default: 16 when a model is called)', whole(1, 4096))
    .option('--budget <usd>', 'pause the run before it spends more than this', amount)
    .option('--no-budget', 'lift the budget of a run that is continued')
    .option('--batch', "send the judge's calls through its provider's batch API, at half price")
    .option('--no-batch', 'continue without batches a run that began with them')
    .option('--detach', 'start the run on a server and return at once')
    .option('--out <dir>', 'write the results to this folder, with report.html');
}

export const toRunOptions = ({ concurrency, budget, batch }: FollowOptions): RunOptions => ({
  concurrency,
  budget_usd: readBudget(budget),
  batch,
});

export function printEstimate(options: Globals, ask: (client: Client) => Promise<DryRun>): Promise<void> {
  return withSession(options, async ({ client }) => {
    const estimate = await ask(client);
    print(options, estimate, () => dryRunText(estimate));
  });
}

/** Starts a run, shows its progress until it stops, and prints its result. */
export async function startAndFollow(
  options: FollowOptions,
  start: (client: Client) => Promise<StartedRun>,
): Promise<void> {
  if (options.detach && options.out)
    throw new InputError('A detached run has no result yet. Use `runs export` later, in place of --out.');
  // A path that cannot be written should be found before any money is spent.
  if (options.out) await mkdir(options.out, { recursive: true });
  await withSession(options, async (session) => {
    const { client } = session;
    if (options.detach && !session.outlivesCommand)
      throw new InputError('--detach needs a server. Give --server URL, or start `tutorgauge serve`.');
    const started = await start(client);
    const { id } = started;
    note(describeStart(started));
    if (options.detach)
      return print(options, started, () => [
        `Run ${id} is ${started.status}. \`tutorgauge runs show ${id}\` shows how far it is.`,
      ]);
    if (started.start !== 'reused') await follow(session, started);
    const run = await client.getRun({ id });
    const reuse =
      started.start === 'reused' &&
      `This run finished on ${when(run.finished_at!)}; no calls made. --fresh runs it anew.`;
    print(options, { ...run, start: started.start, warnings: started.warnings }, () => [...runText(run), reuse]);
    if (options.out) {
      await saveRun(client, id, options.out);
      note(`Wrote the results to ${options.out}. The report is ${join(options.out, 'report.html')}`);
    }
    if (run.status === 'complete') return;
    note(adviceOn(run));
    process.exitCode = EXIT.failed;
  });
}

function describeStart(run: StartedRun): string {
  const { id, start, planned, scored, hosts, caveats, warnings = [], budget_usd, finished_at } = run;
  if (start === 'reused') return `Run ${id} finished on ${when(finished_at!)}; no calls made.`;
  return [
    start === 'new'
      ? `Run ${id}: ${counted(planned, 'trial')}.`
      : `Continuing run ${id}: ${scored} of ${counted(planned, 'trial')} scored.`,
    ...(start === 'continued' && budget_usd !== null
      ? [`Its budget is ${dollars(budget_usd)}; --no-budget lifts it.`]
      : []),
    ...warnings.map((text) => `Warning: ${text}`),
    ...(hosts.length > 0 ? [`Text goes to ${hosts.join(', ')}.`] : []),
    ...caveats.flatMap(({ code, text }) => (code === 'judge_is_tutor' ? `Warning: ${text}` : [])),
  ].join('\n');
}

function adviceOn({ id, status, reason, failed }: Run): string {
  // Unless the run is paused, the same command may start anew, for a tutor at an address.
  const again = `${status === 'paused' ? 'the same command, or ' : ''}\`tutorgauge runs resume ${id}\``;
  if (status === 'incomplete') return `${counted(failed, 'trial')} failed. To retry only what failed, use ${again}.`;
  return `The run is ${status}. ${reason ? `${reason}\n` : ''}What it has paid for is kept. To continue, use ${again}.`;
}

async function follow(session: Session, run: StartedRun): Promise<void> {
  const display = new ProgressDisplay(run);
  const giveUp = new AbortController();
  let pausing: Promise<unknown> = Promise.resolve();
  const restore = onInterrupt(() => {
    display.close();
    note('Pausing, once the calls in flight are stored. Ctrl-C again stops at once.');
    session.graceMs = 0;
    setTimeout(() => giveUp.abort(), WIND_DOWN_MS).unref();
    pausing = session.client.pauseRun({ id: run.id });
    pausing.catch(() => giveUp.abort());
  });
  try {
    for await (const progress of streamProgress(session.client, run, giveUp.signal)) display.show(progress);
    await pausing;
  } finally {
    display.close();
    restore();
  }
}

/** Goes on through a restart of the gateway or its database, and through a full disk, until the run stops running. */
async function* streamProgress(client: Client, run: StartedRun, signal: AbortSignal): AsyncGenerator<Progress> {
  let last: Progress = run;
  for (let heard = Date.now(); !signal.aborted; await sleep(250)) {
    try {
      for await (const progress of await client.followRun({ id: run.id, signal })) {
        heard = Date.now();
        yield (last = progress);
        if (progress.status !== 'running') return;
      }
    } catch (error) {
      if (isDiskFull(error)) {
        heard = Date.now();
        yield { ...last, trouble: error.problem.detail };
      }
      const isTransient =
        error instanceof ConnectionError || (error instanceof ApiError && error.problem.status >= 500);
      if (!signal.aborted && !(isTransient && Date.now() - heard < LONGEST_OUTAGE_MS)) throw error;
    }
  }
}
