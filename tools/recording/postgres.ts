import { execFileSync } from 'node:child_process';
import type { Calibration, Run } from '@tutorgauge/domain';
import { ACTORS_CONFIG, findProgram, SERVICES, startTutorgauge, type Tutorgauge } from '@tutorgauge/testing';

interface RecordedRun {
  title: string;
  /** Without the options that made it pause. */
  command: string;
  run: Run;
  /** What this version made of a paused run after the dump was taken. */
  finished?: Run;
}

/**
 * As JSON: the SQL dump of a cluster's database, the config and admin's key that go with it, its runs, and what the
 * API showed of it, by path.
 */
export async function recordPostgres(env: Record<string, string>): Promise<string> {
  const tg = await startTutorgauge({ mode: 'cluster', processes: [SERVICES], env, config: ACTORS_CONFIG });
  try {
    const runs = await makeRuns(tg);
    const labelled = runs[0]!.run.id;
    const answer = { scaffolding: true, rigor: false, over_scaffolding: false };
    await tg.client.saveRunVote({ id: labelled, position: '1', body: { answer, handed_in: true } });
    const rows = ['MOVE-PUSH,yes', 'MOVE-PUSH,yes', 'MOVE-PUSH,no', 'MOVE-SUPPORT,yes', 'MOVE-SUPPORT,no'];
    await tg.place.write(
      'labels.csv',
      ['context,replay,rigor', ...rows.map((row, n) => `ABOUT-${n},${row}`)].join('\n'),
    );
    const calibration = await tg.json<Calibration>('calibrate --labels labels.csv --judge judge');

    const views = await readViews(tg, [
      ...runs.flatMap(({ run: { id } }) =>
        ['', '/trials', '/trials/1', '/trials/2'].map((part) => `runs/${id}${part}`),
      ),
      ...['lessons@1', 'sample@1', 'sample-longterm@1'].flatMap((name) => [
        `datasets/${name}`,
        `datasets/${name}/items/1`,
        `leaderboard?dataset=${name}`,
      ]),
      `calibrations/${calibration.id}`,
      `runs/${labelled}/labelling/tasks/1`,
      `runs/${labelled}/labelling/progress`,
    ]);

    await Promise.all(tg.processes.map((served) => served.stop('SIGTERM')));
    const sql = dump(tg.postgres!.url);
    await tg.serve();
    for (const recorded of runs.filter(({ run }) => run.status === 'paused')) {
      await tg.client.resumeRun({ id: recorded.run.id, body: { budget_usd: 10 } });
      recorded.finished = await tg.ended(recorded.run.id);
    }
    console.table(
      runs.map(({ title, run, finished }) => [title, run.status, run.scored, run.calls, finished?.calls ?? run.calls]),
    );
    const secret = tg.place.env['TUTORGAUGE_SECRET'];
    return JSON.stringify({ sql, config: ACTORS_CONFIG, secret, key: tg.key, runs, views });
  } finally {
    await tg.stop();
  }
}

async function makeRuns(tg: Tutorgauge): Promise<RecordedRun[]> {
  const runs: RecordedRun[] = [];
  const complete = async (title: string, command: string): Promise<Run> => {
    const run = await tg.json<Run>(command);
    runs.push({ title, command, run });
    return run;
  };
  /** The budget is 60% of what a like run cost, so that the run stops with some calls paid for. */
  const pause = async (title: string, command: string, like: Run): Promise<void> => {
    const run = await tg.json<Run>(`${command} --concurrency 2 --budget ${like.cost_usd! * 0.6}`, 1);
    runs.push({ title, command, run });
  };

  await complete('bundled moments', 'run --dataset sample --sample 4 --tutors builtin/always-tell');
  // A copy under its own name, because a later version may bundle another sample.
  await tg.json('datasets export sample --out lessons');
  await tg.json('datasets create lessons --moments lessons/moments.jsonl');
  const lessons = 'run --dataset lessons@1 --sample 6';
  await complete('built-in moments', `${lessons} --tutors builtin/always-push human --judge builtin/rules`);
  const cast = `${lessons} --student student --judge judge`;
  const paper = await complete('paper', `${cast} --scorer paper --tutors pusher`);
  await pause('paused paper', `${cast} --scorer paper --tutors teller`, paper);
  const blind = await complete('blind', `${cast} --scorer blind --tutors pusher`);
  await pause('paused blind', `${cast} --scorer blind --tutors teller`, blind);

  const rejudge = `runs rejudge ${paper.id} --scorer paper --no-taxonomy --judge`;
  const rejudged = await complete('rejudge', `${rejudge} second-judge`);
  // Every actor judges when it is sent a schema, so `adaptive` serves as a third judge.
  await pause('paused rejudge', `${rejudge} adaptive`, rejudged);

  await tg.json(`runs export ${paper.id} --out exported`);
  const imported = await complete('import', 'runs import exported --dataset lessons@1');
  await complete('rejudge of an import', `runs rejudge ${imported.id} --scorer paper --no-taxonomy --judge judge`);

  await tg.json('datasets show sample-longterm');
  const cases = 'run --dataset sample-longterm@1 --sample 8 --history 20';
  await complete('built-in longterm', `${cases} --tutors builtin/always-tell --judge builtin/rules`);
  const longterm = await complete('longterm', `${cases} --scorer paper --judge judge --tutors pusher`);
  await pause('paused longterm', `${cases} --scorer paper --judge judge --tutors teller`, longterm);
  return runs;
}

async function readViews(tg: Tutorgauge, paths: string[]): Promise<Record<string, unknown>> {
  const views: Record<string, unknown> = {};
  for (const path of paths) {
    const response = await fetch(`${tg.url}/v1/${path}`, { headers: { authorization: `Bearer ${tg.key}` } });
    if (!response.ok) throw new Error(`GET /v1/${path} answered ${await response.text()}`);
    views[path] = await response.json();
  }
  return views;
}

/** Plain SQL, without psql's own commands, so that any client can load it. */
function dump(url: string): string {
  const args = ['--inserts', '--no-owner', '--no-privileges', url];
  return execFileSync(findProgram('pg_dump')!, args, { maxBuffer: 2 ** 30 })
    .toString()
    .replace(/^\\(un)?restrict .*\n/gm, '');
}
