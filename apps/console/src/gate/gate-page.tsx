import { useQuery } from '@tanstack/react-query';
import { describeCause, GATE_VERDICTS, type GateCell, type GateCheck, type GateRequest } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'react-router';
import { useClient } from '../api/session';
import { namedCellTitle } from '../runs/cell-name';
import { trialPath } from '../runs/paths';
import { RunPage, useRouteRun } from '../runs/run-page';
import { Card, Section } from '../shell/page';
import { Caveats, Loaded } from '../shell/states';
import { Table } from '../shell/table';
import { Tick } from '../shell/tick';
import { count } from '../text/format';
import { reword } from '../text/wording';
import { DismissButton, Dismissals } from './dismissals';
import { GateForm, useGateRequest } from './gate-form';

const OUTCOMES = { pass: 'Pass', inconclusive: 'Inconclusive', worse: 'Worse', fail: 'Fail' };

function Finding({ runId, check: { text, metric, misses } }: { runId: string; check: GateCheck }): ReactNode {
  const rest = misses?.listed.length ? misses.counted - misses.listed.length : 0;
  return (
    <div className="stack tight">
      {reword(text)}
      {misses?.listed.map((miss) => (
        <div className="quotation outcome" key={miss.position}>
          <Link to={trialPath(runId, miss.position)}>Trial {miss.position}</Link>
          <span>{describeCause(miss)}</span>
          {miss.cause === 'missed' && <DismissButton runId={runId} position={miss.position} metric={metric!} />}
        </div>
      ))}
      {rest > 0 && <div className="muted small">And {count(rest)} more.</div>}
    </div>
  );
}

function CellChecks({ cell }: { cell: GateCell }): ReactNode {
  const about = cell.baseline && (
    <>
      Against <Link to={`/runs/${cell.baseline.run_id}`}>{namedCellTitle(cell.baseline)}</Link>
    </>
  );
  return (
    <Card level="h3" title={namedCellTitle(cell)} about={about}>
      <Table
        label="Checks"
        rows={cell.checks}
        columns={[
          {
            title: 'Result',
            width: '9rem',
            cell: ({ holds, outcome }) => <Tick good={holds}>{OUTCOMES[outcome]}</Tick>,
          },
          { title: 'Check', cell: (check) => <Finding runId={cell.run_id} check={check} /> },
        ]}
      />
    </Card>
  );
}

function Outcome({ runId, request }: { runId: string; request: GateRequest }): ReactNode {
  const client = useClient();
  // Each press of Check has a key of its own, and so asks again.
  const { key } = useLocation();
  const gate = useQuery({
    queryKey: ['run', runId, 'gate', key, request],
    queryFn: ({ signal }) => client.gate({ body: request, signal }),
  });
  return (
    <Loaded query={gate}>
      {({ outcome, cells, caveats }) => (
        <Section title={GATE_VERDICTS[outcome]}>
          {cells.map((cell) => (
            <CellChecks key={cell.cell} cell={cell} />
          ))}
          <Caveats caveats={caveats} />
        </Section>
      )}
    </Loaded>
  );
}

export function GatePage(): ReactNode {
  const run = useRouteRun();
  const request = useGateRequest();
  return (
    <RunPage run={run}>
      <GateForm key={JSON.stringify(request)} run={run} />
      {request && <Outcome runId={run.id} request={request} />}
      <Dismissals run={run} />
    </RunPage>
  );
}
