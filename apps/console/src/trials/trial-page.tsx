import type { Call, Run, Trial } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { useTrial, useTrials } from '../api/reader';
import { getViews } from '../benchmarks/views';
import { Reveal } from '../live/reveal';
import { cellTitle } from '../runs/cell-name';
import { trialPath, trialsPath } from '../runs/paths';
import { GoldFlag, JudgeFlag, useRouteRun } from '../runs/run-page';
import { formatVersion } from '../shell/address';
import { Card, Page } from '../shell/page';
import { Empty, Loaded } from '../shell/states';
import { duration, money, words } from '../text/format';
import { useFilter } from './filter';
import { TrialReplay, TrialVerdict } from './played';
import { Stepper } from './stepper';
import { TrialOutcome } from './trial-outcome';

function Calls({ calls }: { calls: Call[] }): ReactNode {
  return (
    <Card title="Calls">
      <div className="stack tight small">
        {calls.map(({ role, step, attempt, model, total_ms, cost_usd, stop, text }, index) => (
          <details key={index}>
            <summary>
              {words(role)}{' '}
              <span className="muted">
                {duration(total_ms)} · {cost_usd === null ? 'no known cost' : money(cost_usd)}
              </span>
            </summary>
            <p className="muted">
              {model} · {words(step)} · attempt {attempt} · {stop}
            </p>
            <pre>{text || '(empty)'}</pre>
          </details>
        ))}
      </div>
    </Card>
  );
}

function Others({ run, trial }: { run: Run; trial: Trial }): ReactNode {
  const others =
    useTrials(run.id, { item: trial.item, limit: 20 }).data?.items.filter(({ id }) => id !== trial.id) ?? [];
  if (others.length === 0) return null;
  return (
    <Card title="The same item">
      {others.map((other) => (
        <div key={other.id} className="small">
          <div>
            <Link className="quiet-link" to={trialPath(run.id, other.position)}>
              {cellTitle(run.cells[other.cell]!)}
            </Link>
          </div>
          <TrialOutcome benchmark={run.benchmark} trial={other} />
        </div>
      ))}
    </Card>
  );
}

function Body({ run, trial }: { run: Run; trial: Trial }): ReactNode {
  const { Scene, Gold, Reference, sceneTitle, referenceTitle, logged } = getViews(run.benchmark);
  const hasText = trial.scene != null;
  return (
    <div className="with-aside">
      {hasText && logged ? (
        <Card title={sceneTitle}>
          <TrialReplay benchmark={run.benchmark} trial={trial} />
        </Card>
      ) : hasText ? (
        <Card title={sceneTitle}>
          <Scene scene={trial.scene} />
          <div className="side-by-side">
            <section className="stack" style={{ gap: '0.75rem' }}>
              <h3>The replay</h3>
              <TrialReplay benchmark={run.benchmark} trial={trial} />
            </section>
            <section className="stack" style={{ gap: '0.75rem' }}>
              <h3>{referenceTitle}</h3>
              <Reference scene={trial.scene} />
            </section>
          </div>
        </Card>
      ) : (
        <Empty title="This report holds no conversation text" />
      )}
      <div className="stack">
        {!logged && (
          <Card title="Gold label" actions={<GoldFlag {...run} />}>
            {hasText ? <Gold scene={trial.scene} /> : words(trial.label)}
          </Card>
        )}
        <Card title="Verdict" actions={<JudgeFlag {...run} />}>
          <TrialVerdict benchmark={run.benchmark} trial={trial} />
        </Card>
        {logged && <Reveal dataset={formatVersion(run.dataset)} position={trial.item} />}
        <Others run={run} trial={trial} />
        {trial.calls.length > 0 && <Calls calls={trial.calls} />}
      </div>
    </div>
  );
}

export function TrialPage(): ReactNode {
  const run = useRouteRun();
  const filter = useFilter();
  const position = useParams().position!;
  const trial = useTrial(run.id, position, run.status === 'running');
  const previous = useTrials(run.id, { ...filter, cursor: position, limit: 1, order: 'desc' }).data?.items[0]?.position;
  const next = useTrials(run.id, { ...filter, cursor: position, limit: 1 }).data?.items[0]?.position;
  // Read ahead, so that a step shows at once.
  useTrial(run.id, next ?? position);
  const buildPath = (other: number | undefined): string | undefined =>
    other === undefined ? undefined : trialPath(run.id, other, filter);
  return (
    <Page
      title={`Trial ${position}`}
      about={
        trial.data ? (
          <span
            style={{ overflowWrap: 'anywhere' }}
          >{`${cellTitle(run.cells[trial.data.cell]!)} · ${trial.data.key}`}</span>
        ) : (
          '\u00a0'
        )
      }
      back={{ to: trialsPath(run.id, filter), title: Object.keys(filter).length > 0 ? 'Filtered trials' : 'Trials' }}
      actions={<Stepper previous={buildPath(previous)} next={buildPath(next)} />}
    >
      <Loaded query={trial}>{(data) => <Body key={data.id} run={run} trial={data} />}</Loaded>
    </Page>
  );
}
