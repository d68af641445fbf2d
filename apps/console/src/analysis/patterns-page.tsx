import { Badge, Group } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { Explanation, Run } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useClient, useMay } from '../api/session';
import { Evidence } from '../misses/evidence';
import { cellTitle } from '../runs/cell-name';
import { trialPath } from '../runs/paths';
import { RunPage, useRouteRun } from '../runs/run-page';
import { useAddress } from '../shell/address';
import { Choice } from '../shell/choice';
import { Card } from '../shell/page';
import { Empty, Loaded, Notice } from '../shell/states';
import { count, dateTime, money, plural, words } from '../text/format';
import { ExplainForm } from './explain-form';

function Trials({ runId, positions, children }: { runId: string; positions: number[]; children: string }): ReactNode {
  return (
    <details>
      <summary>{children}</summary>
      <Group gap="xs" mt="xs">
        {positions.map((position) => (
          <Link key={position} to={trialPath(runId, position)} aria-label={`Trial ${position}`}>
            {position}
          </Link>
        ))}
      </Group>
    </details>
  );
}

function Reading({ run, explanation }: { run: Run; explanation: Explanation }): ReactNode {
  const { metrics, cell, missed, read, failed, patterns, others, caveat, cost_usd } = explanation;
  return (
    <>
      <Notice tone="plain">
        <p>{caveat}</p>
        <p>
          {plural(missed, 'trial')}
          {cell !== null && ` of ${cellTitle(run.cells[cell]!)}`} missed one of {metrics.map(words).join(', ')}.
          {read + failed < missed && ` The counts are of a random ${count(read)}.`} It cost {money(cost_usd)}.
        </p>
      </Notice>
      {failed > 0 && (
        <Notice>The judge gave no valid answer on {plural(failed, 'trial')}. Asking again pays only for those.</Notice>
      )}
      {patterns.map((pattern, index) => (
        <Card key={index} title={pattern.title} about={pattern.description} actions={<Badge>A model’s reading</Badge>}>
          <Trials runId={run.id} positions={pattern.trials}>
            {`${count(pattern.count)} of ${plural(read, 'trial')}`}
          </Trials>
          {pattern.quotations.map(({ position, turn, quotation }) => (
            <div key={position}>
              <Link className="small" to={trialPath(run.id, position)}>
                Trial {position}, turn {turn}
              </Link>
              <Evidence quotation={quotation} note={null} />
            </div>
          ))}
          <p>
            <strong>Try in the prompt:</strong> {pattern.suggestion}
          </p>
        </Card>
      ))}
      {others.length > 0 && (
        <Trials runId={run.id} positions={others}>
          {`${plural(others.length, 'trial')} in no pattern`}
        </Trials>
      )}
    </>
  );
}

function Readings({ run, all }: { run: Run; all: Explanation[] }): ReactNode {
  const [{ reading }, setAddress] = useAddress();
  const shown = all.find(({ id }) => id === reading) ?? all[0];
  if (!shown) {
    return (
      <Empty title="The misses have not been explained">
        A judge can group them into a few patterns, each with quotations and a change to try in the tutor’s prompt.
      </Empty>
    );
  }
  const describe = ({ created_at, judge, metrics }: Explanation): string =>
    [dateTime(created_at), judge, metrics.length > 1 ? plural(metrics.length, 'metric') : metrics[0]].join(' · ');
  return (
    <>
      {all.length > 1 && (
        <Choice
          label="Reading"
          options={all.map((one) => ({ value: one.id, label: describe(one) }))}
          value={shown.id}
          onChange={(id) => setAddress({ reading: id })}
        />
      )}
      <Reading run={run} explanation={shown} />
    </>
  );
}

/** Why a run's trials missed, as a model reads them. */
export function PatternsPage(): ReactNode {
  const [run, client, mayCreate] = [useRouteRun(), useClient(), useMay('create')];
  const stored = useQuery({
    queryKey: ['run', run.id, 'explanations'],
    queryFn: ({ signal }) => client.listExplanations({ id: run.id, query: { limit: 20 }, signal }),
  });
  return (
    <RunPage run={run}>
      <div className={mayCreate ? 'with-aside' : undefined}>
        <div className="stack">
          <Loaded query={stored}>{({ items }) => <Readings run={run} all={items} />}</Loaded>
        </div>
        {mayCreate && <ExplainForm key={run.id} run={run} />}
      </div>
    </RunPage>
  );
}
