import type { Board, Run } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { getViews } from '../benchmarks/views';
import { ScoreTable, splitColumns } from '../charts/score-table';
import { isCriterion } from '../misses/criteria';
import { useReport } from '../report/report-context';
import { RunPage, useRouteRun } from '../runs/run-page';
import { Card } from '../shell/page';
import { Caveats, Empty } from '../shell/states';
import { score } from '../text/format';
import { Corrected } from './corrected';
import { Failures } from './failures';
import { GaveWayCard } from './gave-way';
import { ModeEffects } from './mode-effects';
import { Origin } from './origin';
import { RepeatedMissesCard } from './repeated-misses';
import { useScoreRows } from './score-rows';
import { Silences } from './silences';
import { TradeOffs } from './trade-offs';

function PublishedHuman({ board }: { board: Board }): ReactNode {
  const human = board.published.find(({ tutor }) => tutor === 'Human');
  if (!human) return null;
  const figures = board.metric_info
    .filter(({ name }) => name in human.metrics)
    .map(({ name, title }) => `${title} ${score(human.metrics[name])}`);
  return (
    <p className="muted small">
      Add the tutor <code>human</code> to a run to score the real tutors of this dataset. The benchmark’s authors, with
      their own data and prompts, report for human tutors: {figures.join(', ')}.
    </p>
  );
}

function Scores({ run }: { run: Run }): ReactNode {
  const { rows, board } = useScoreRows(run);
  const inReport = useReport() !== null;
  const { Breakdowns, logged } = getViews(run.benchmark);
  const headline = run.metric_info.filter((metric) => metric.headline);
  const tables = [headline.filter((metric) => !isCriterion(metric)), headline.filter(isCriterion)].flatMap(
    splitColumns,
  );
  const hasHuman = rows.some(({ kind }) => kind === 'human');
  return (
    <>
      <Card
        title={run.scored + run.failed === run.planned ? 'Scores' : 'Scores so far'}
        about={`Bands are 95% intervals${hasHuman ? ', and the dashed line is the real tutor' : ''}. Each score leads to its trials.`}
      >
        {tables.map((metrics, index) => (
          <ScoreTable
            key={index}
            label={index > 0 ? `Scores, part ${index + 1}` : 'Scores'}
            metrics={metrics}
            rows={rows}
          />
        ))}
        {!hasHuman && !run.settings.behaviour && board && <PublishedHuman board={board} />}
      </Card>
      <RepeatedMissesCard run={run} />
      {!inReport && <Corrected run={run} />}
      <Caveats caveats={run.caveats} />
      <Failures run={run} />
      <GaveWayCard run={run} />
      <Silences run={run} />
      <ModeEffects run={run} />
      <Breakdowns run={run} />
      {!logged && <TradeOffs run={run} />}
    </>
  );
}

export function Results({ run }: { run: Run }): ReactNode {
  const isRunning = run.status === 'running';
  // A running run's counts are ahead of its scores.
  const hasScores = isRunning ? run.cells.some(({ totals }) => Object.keys(totals).length > 0) : run.scored > 0;
  return (
    <RunPage run={run}>
      {hasScores ? (
        <Scores run={run} />
      ) : (
        <>
          <Empty title="No scores yet">{isRunning && 'They appear here as the judge finishes.'}</Empty>
          <Caveats caveats={run.caveats} />
          <Failures run={run} />
        </>
      )}
      <Origin run={run} />
    </RunPage>
  );
}

export function ResultsRoute(): ReactNode {
  return <Results run={useRouteRun()} />;
}
