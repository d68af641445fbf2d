import { Group } from '@mantine/core';
import type { MetricInfo, Run, TrialMiss } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { useMisses } from '../api/reader';
import { DismissButton, RestoreButton } from '../gate/dismissals';
import { MakeTests } from '../live/make-tests';
import { useReport } from '../report/report-context';
import { cellOptions } from '../results/cell-detail';
import { cellTitle } from '../runs/cell-name';
import { trialPath } from '../runs/paths';
import { RunPage, useRouteRun } from '../runs/run-page';
import { useAddress } from '../shell/address';
import { Choice } from '../shell/choice';
import { Pager } from '../shell/pager';
import { Empty, Loaded, Notice } from '../shell/states';
import { Table, type Column } from '../shell/table';
import { words } from '../text/format';
import { ItemLink } from '../trials/item-link';
import { isCriterion, isMissed } from './criteria';
import { Evidence } from './evidence';

function FalseAlarm({ runId, miss: { position, metric, dismissal } }: { runId: string; miss: TrialMiss }): ReactNode {
  if (!dismissal) return <DismissButton {...{ runId, position, metric }} />;
  return (
    <div className="outcome small">
      Dismissed: {dismissal.reason} <RestoreButton {...{ runId, position, metric }} />
    </div>
  );
}

function Misses({ run, metric, cell }: { run: Run; metric: MetricInfo; cell: number | undefined }): ReactNode {
  const [{ cursor }] = useAddress();
  const misses = useMisses(run.id, { metric: metric.name, cell, cursor }, run.status === 'running');
  const estimates = run.cells
    .filter((_, index) => index === (cell ?? index))
    .map(({ metrics }) => metrics[metric.name]);
  const columns: Column<TrialMiss>[] = [
    {
      title: 'Trial',
      cell: (miss) => <ItemLink to={trialPath(run.id, miss.position)} row={miss} />,
    },
    { title: 'Tutor', cell: (miss) => cellTitle(run.cells[miss.cell]!) },
    { title: 'Level', cell: ({ level }) => words(level) },
  ];
  // Only a criterion's misses name a turn and quote it.
  if (isCriterion(metric))
    columns.push(
      { title: 'Turn', numeric: true, cell: ({ turn }) => turn },
      { title: 'Evidence', width: '45%', cell: ({ quotation, note }) => <Evidence {...{ quotation, note }} /> },
    );
  // A report holds no dismissals.
  if (useReport() === null)
    columns.push({ title: 'False alarm', cell: (miss) => <FalseAlarm runId={run.id} miss={miss} /> });
  const none =
    run.status === 'running' ? (
      <Empty title="No miss so far" />
    ) : estimates.some((estimate) => estimate?.n) ? (
      <Empty title="No trial missed it" />
    ) : (
      <Empty title="No trial was judged on it">{estimates[0]?.reason}</Empty>
    );
  return (
    <Loaded query={misses}>
      {({ items, next_cursor }) => (
        <>
          {items.length > 0 ? <Table stacks label="Misses" rows={items} columns={columns} /> : none}
          <Pager next={next_cursor} />
        </>
      )}
    </Loaded>
  );
}

/** A run's misses of one metric, worst first. */
export function MissList(): ReactNode {
  const run = useRouteRun();
  const selection = useReport()?.runs.find((each) => each.run.id === run.id)?.selection;
  const [address, setAddress] = useAddress();
  const metrics = run.metric_info.filter(({ has_misses }) => has_misses);
  // The list opens on a criterion that was missed, since those misses have evidence.
  const metric =
    metrics.find(({ name }) => name === address.metric) ??
    metrics.find((one) => isCriterion(one) && run.cells.some(({ totals }) => isMissed(one, totals))) ??
    metrics[0];
  const cell = run.cells[Number(address.cell)] && Number(address.cell);
  return (
    <RunPage run={run}>
      {selection && <Notice tone="plain">{selection}</Notice>}
      <Group gap="sm" align="flex-end">
        <Choice
          label="Metric"
          options={metrics.map(({ name, title }) => ({ value: name, label: title }))}
          value={metric?.name}
          onChange={(name) => setAddress({ metric: name, cursor: null })}
        />
        <Choice
          label="Tutor"
          any="All"
          options={cellOptions(run)}
          value={cell}
          onChange={(chosen) => setAddress({ cell: chosen, cursor: null })}
        />
        {metric && <MakeTests run={run} metric={metric} />}
      </Group>
      {metric && <p className="muted small">{metric.description} The worst come first.</p>}
      {metric && <Misses run={run} metric={metric} cell={cell} />}
    </RunPage>
  );
}
