import { Badge, Group } from '@mantine/core';
import type { Run, StartedRun } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { Link, Outlet, useLocation, useOutletContext, useParams } from 'react-router';
import { ExportRows } from '../analysis/export-rows';
import { DeleteRun } from '../admin/deletion';
import { useRun } from '../api/reader';
import { useMay } from '../api/session';
import { LabelLink } from '../labelling/label-link';
import { useReport } from '../report/report-context';
import { datasetPath, formatVersion } from '../shell/address';
import { Download } from '../shell/download';
import { Links } from '../shell/frame';
import { Page } from '../shell/page';
import { Loaded, Notice } from '../shell/states';
import { cost, count, dateTime, money, plural } from '../text/format';
import { runTitle } from './cell-name';
import { useLiveProgress } from './live-progress';
import { EditNaming, Tags } from './naming';
import { trialsPath } from './paths';
import { FailedCount, ProgressBar, Status } from './progress';
import { ProtocolFlag } from './protocol-flag';
import { Rejudge } from './rejudge';
import { RunActions } from './run-actions';

/** Loads the run of the address for the routes inside it. */
export function RunRoute(): ReactNode {
  return <Loaded query={useRun(useParams().id!)}>{(run) => <Outlet context={run} />}</Loaded>;
}

export function useRouteRun(): Run {
  return useOutletContext();
}

/** The views that a report lacks. */
const SERVER_TABS = ['Patterns', 'Slices', 'Gate'];

const MODEL_GOLD = ['model_labelled', 'model_written', 'generated'];

export function GoldFlag({ caveats }: Pick<Run, 'caveats'>): ReactNode {
  const caveat = caveats.find(({ code }) => MODEL_GOLD.includes(code));
  return (
    caveat && (
      <Badge title={caveat.text}>{caveat.code === 'generated' ? 'Generated gold' : 'Model-labelled gold'}</Badge>
    )
  );
}

export function JudgeFlag({ judge }: Pick<Run, 'judge'>): ReactNode {
  return judge.startsWith('builtin/') && <Badge>Built-in judge</Badge>;
}

function Standing({ run }: { run: Run }): ReactNode {
  const facts = {
    Status: <Status {...run} />,
    Scored: (
      <>
        <Link className="quiet-link" to={trialsPath(run.id, { stage: 'scored' })}>
          {count(run.scored)}
        </Link>{' '}
        of {count(run.planned)}
      </>
    ),
    Failed: <FailedCount runId={run.id} failed={run.failed} />,
    Calls: count(run.calls),
    Cost: run.budget_usd === null ? cost(run) : `${cost(run)} of ${money(run.budget_usd)}`,
    Judge: run.judge,
  };
  return (
    <div className="stack tight">
      <dl className="standing">
        {Object.entries(facts).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {run.scored + run.failed < run.planned && <ProgressBar {...run} />}
    </div>
  );
}

/** A run's heading and tabs, around one of its views. */
export function RunPage({ run, children }: { run: Run; children: ReactNode }): ReactNode {
  const inReport = useReport() !== null;
  const mayCreate = useMay('create');
  const { start, warnings } = (useLocation().state ?? {}) as Partial<StartedRun>;
  useLiveProgress(run);
  const about = (
    <Group gap="xs">
      <span>
        {inReport ? (
          formatVersion(run.dataset)
        ) : (
          <Link to={datasetPath(run.dataset)}>{formatVersion(run.dataset)}</Link>
        )}{' '}
        · {dateTime(run.created_at)}
      </span>
      <ProtocolFlag settings={run.settings} />
      <JudgeFlag {...run} />
      <GoldFlag {...run} />
      <Tags tags={run.tags} />
    </Group>
  );
  const actions = !inReport && (
    <>
      {mayCreate && <RunActions run={run} />}
      {mayCreate && run.status !== 'running' && <Rejudge run={run} />}
      {mayCreate && <EditNaming run={run} />}
      {mayCreate && run.status !== 'running' && <LabelLink scope="runs" reference={run.id} />}
      <Download name={`${run.id}.html`} get={(client) => client.getReport({ query: { runs: run.id } })}>
        Report
      </Download>
      <Download
        name={`${run.id}-no-text.html`}
        get={(client) => client.getReport({ query: { runs: run.id, text: 'false' } })}
      >
        Report without text
      </Download>
      <Download name={`${run.id}.zip`} get={(client) => client.exportRun({ id: run.id })}>
        Export
      </Download>
      <ExportRows runId={run.id} />
      <DeleteRun id={run.id} leaveTo="/runs" />
    </>
  );
  return (
    <Page
      title={runTitle(run)}
      back={inReport ? undefined : { to: '/runs', title: 'Runs' }}
      about={about}
      actions={actions}
    >
      <Standing run={run} />
      {start === 'continued' && <Notice tone="plain">The same run had begun before, and was continued.</Notice>}
      {start === 'reused' && <Notice tone="plain">The same run had already finished, so no calls were made.</Notice>}
      {warnings?.map((text) => (
        <Notice key={text}>{text}</Notice>
      ))}
      {run.trouble && <Notice>{run.trouble}</Notice>}
      {run.unpriced_calls > 0 && (
        <p className="muted small">{plural(run.unpriced_calls, 'call')} had no known price, or reported no usage.</p>
      )}
      {run.reason && <Notice>{run.reason}</Notice>}
      <nav className="tabs" aria-label={`Run ${run.id}`}>
        <Links
          destinations={[
            { to: `/runs/${run.id}`, title: 'Results', end: true },
            { to: trialsPath(run.id), title: 'Trials' },
            { to: `/runs/${run.id}/misses`, title: 'Misses' },
            ...(inReport ? [] : SERVER_TABS.map((title) => ({ to: `/runs/${run.id}/${title.toLowerCase()}`, title }))),
          ]}
        />
      </nav>
      {children}
    </Page>
  );
}
