import { Button, Group } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { Run, TrialSummary } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useReader, useTrials } from '../api/reader';
import { getViews } from '../benchmarks/views';
import { isCriterion, isMissed } from '../misses/criteria';
import { useReport } from '../report/report-context';
import { cellOptions } from '../results/cell-detail';
import { cellTitle } from '../runs/cell-name';
import { trialPath, trialsPath, type Filter } from '../runs/paths';
import { RunPage, useRouteRun } from '../runs/run-page';
import { useAddress, formatVersion, type Changes } from '../shell/address';
import { Choice } from '../shell/choice';
import { Pager } from '../shell/pager';
import { Empty, Loaded, Notice } from '../shell/states';
import { Table, type Column } from '../shell/table';
import { words } from '../text/format';
import { useFilter } from './filter';
import { ItemLink } from './item-link';
import { STAGES, TrialOutcome } from './trial-outcome';

const getFilterMarks = ({ with_mark = '', without_mark = '' }: Filter): string =>
  with_mark || without_mark ? `${with_mark}|${without_mark}` : '';

/** Names a filter that a figure's link set, such as `action.rigor.both`. */
function formatTitle(run: Run, { with_mark = '', without_mark }: Filter): string {
  const metrics = run.metric_info.filter(({ count, headline }) => headline && count === with_mark);
  if (without_mark) return `Without ${words(without_mark).toLowerCase()}`;
  if (metrics.length > 0) return `Behind ${metrics.map(({ title }) => title).join(' and ')}`;
  return words(with_mark).replace(/[.:]/, ': ').replace(/[.>]/, ' → ');
}

function Filters({ run, filter }: { run: Run; filter: Filter }): ReactNode {
  const reader = useReader();
  const [, setAddress] = useAddress();
  const name = formatVersion(run.dataset);
  const dataset = useQuery({ queryKey: ['dataset', name, 'counts'], queryFn: () => reader.getDataset({ name }) });
  const set = (changes: Changes): void => setAddress({ ...changes, cursor: null });
  const { outcomes } = getViews(run.benchmark);
  const isOffered =
    !getFilterMarks(filter) || outcomes.some((outcome) => getFilterMarks(outcome) === getFilterMarks(filter));
  const offered = isOffered ? outcomes : [{ ...filter, title: formatTitle(run, filter) }, ...outcomes];
  return (
    <Group gap="sm" align="flex-end" className="no-print">
      <Choice
        label="Tutor"
        any="All"
        options={cellOptions(run)}
        value={filter.cell}
        onChange={(cell) => set({ cell })}
      />
      <Choice
        label="Gold label"
        any="All"
        options={Object.keys(dataset.data?.counts ?? {}).map((value) => ({ value, label: words(value) }))}
        value={filter.label}
        onChange={(label) => set({ label })}
      />
      <Choice
        label="Outcome"
        any="All"
        options={offered.map((outcome) => ({ value: getFilterMarks(outcome), label: outcome.title }))}
        value={getFilterMarks(filter)}
        onChange={(marks) => set({ with_mark: marks.split('|')[0], without_mark: marks.split('|')[1] })}
      />
      <Choice
        label="State"
        any="All"
        options={Object.entries(STAGES).map(([value, label]) => ({ value, label }))}
        value={filter.stage}
        onChange={(stage) => set({ stage })}
      />
      {filter.tag && (
        <Choice
          label="Slice"
          any="All"
          options={[{ value: filter.tag, label: filter.tag }]}
          value={filter.tag}
          onChange={(tag) => set({ tag })}
        />
      )}
      {Object.keys(filter).length > 0 && (
        <Button component={Link} to={trialsPath(run.id)} variant="subtle" size="xs">
          Clear the filters
        </Button>
      )}
    </Group>
  );
}

export function TrialList(): ReactNode {
  const run = useRouteRun();
  const report = useReport();
  const filter = useFilter();
  const [{ cursor }] = useAddress();
  const trials = useTrials(run.id, { ...filter, cursor }, run.status === 'running');
  const selection = report?.runs.find((each) => each.run.id === run.id)?.selection;
  const columns: Column<TrialSummary>[] = [
    {
      title: 'Trial',
      cell: (trial) => <ItemLink to={trialPath(run.id, trial.position, filter)} row={trial} />,
    },
    {
      title: 'Tutor',
      cell: ({ cell, repeat }) => cellTitle(run.cells[cell]!) + (run.trials > 1 ? ` · try ${repeat}` : ''),
    },
    { title: 'Gold label', cell: ({ label }) => words(label) },
    { title: 'Outcome', cell: (trial) => <TrialOutcome benchmark={run.benchmark} trial={trial} /> },
  ];
  const criteria = run.metric_info.filter(isCriterion);
  if (criteria.length > 0) {
    const listMissed = ({ marks }: TrialSummary): string[] =>
      criteria.filter((metric) => isMissed(metric, marks ?? {})).map(({ title }) => title);
    columns.push({
      title: 'Criteria missed',
      cell: (trial) => <span className="bad">{listMissed(trial).join(', ')}</span>,
    });
  }
  return (
    <RunPage run={run}>
      {selection && <Notice tone="plain">{selection}</Notice>}
      <Filters run={run} filter={filter} />
      <Loaded query={trials}>
        {({ items, next_cursor }) => (
          <>
            {items.length > 0 ? (
              <Table stacks label="Trials" rows={items} columns={columns} />
            ) : (
              <Empty title="No trial fits these filters" />
            )}
            <Pager next={next_cursor} />
          </>
        )}
      </Loaded>
    </RunPage>
  );
}
