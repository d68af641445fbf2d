import { Button, Checkbox } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { Client } from '@tutorgauge/client';
import type { DryRun, RunOptions, StartedRun } from '@tutorgauge/domain';
import { useState, type ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { useClient } from '../api/session';
import { Failed, Loaded, Notice } from '../shell/states';
import { money } from '../text/format';
import { Estimate, TYPING_MS } from './estimate';

interface StartRunProps<Body> {
  /** What the estimate belongs to, besides the body. */
  subject: string;
  body: Body;
  /** What must be corrected first. */
  faults: string[];
  /** What must be chosen first. */
  missing?: string;
  estimate: (client: Client, body: Body, signal: AbortSignal) => Promise<DryRun>;
  start: (client: Client, body: Body) => Promise<StartedRun>;
  onStarted?: () => void;
  /** The button's title, when the run is a new one. */
  children: string;
}

/** What a run would cost, whether it exists already, and the button that starts exactly what was estimated. */
export function StartRun<Body extends RunOptions>(props: StartRunProps<Body>): ReactNode {
  const { subject, faults, missing, onStarted, children } = props;
  const [client, navigate] = [useClient(), useNavigate()];
  const form = JSON.stringify(props.body);
  // The choice belongs to one request, so that it never lifts another run's budget.
  const [liftedFor, setLiftedFor] = useState<string>();
  const lifts = liftedFor === form;
  const body = lifts ? { ...props.body, budget_usd: null } : props.body;
  const [debounced] = useDebouncedValue(form, TYPING_MS);
  const ready = !missing && faults.length === 0;
  const estimate = useQuery({
    queryKey: ['estimate', subject, form],
    queryFn: ({ signal }) => props.estimate(client, props.body, signal),
    enabled: ready && debounced === form,
    gcTime: 0,
  });
  const start = useMutation({
    mutationFn: (sent: Body) => props.start(client, sent),
    onSuccess({ id, start: how, warnings }) {
      onStarted?.();
      const unseen = warnings.filter((text) => !estimate.data?.warnings.includes(text));
      return navigate(`/runs/${id}`, { state: { start: how, warnings: unseen } });
    },
  });
  const earlier = ready ? estimate.data?.earlier : undefined;
  const verb = !earlier ? children : earlier.status === 'complete' ? 'Open the finished run' : 'Continue the run';
  const keptBudget = earlier?.status === 'complete' || props.body.budget_usd !== undefined ? null : earlier?.budget_usd;
  return (
    <>
      <div className="stack" aria-live="polite">
        {faults.map((fault) => (
          <Notice key={fault}>{fault}</Notice>
        ))}
        {missing && <p className="muted">{missing}</p>}
        {ready && <Loaded query={estimate}>{(data) => <Estimate estimate={data} />}</Loaded>}
        {earlier && (
          <Notice tone="plain">
            <p>
              <Link to={`/runs/${earlier.id}`}>The same run</Link>{' '}
              {earlier.status === 'complete'
                ? 'has already finished, so nothing is called or paid for.'
                : `is ${earlier.status}, and will be continued. No answered call is paid for again.`}
            </p>
            {keptBudget != null && (
              <Checkbox
                size="xs"
                label={`Lift its budget of ${money(keptBudget)}, which otherwise stays`}
                checked={lifts}
                onChange={() => setLiftedFor(lifts ? undefined : form)}
              />
            )}
          </Notice>
        )}
        {ready && !lifts && estimate.data?.warnings?.map((text) => <Notice key={text}>{text}</Notice>)}
      </div>
      {start.error && JSON.stringify(start.variables) === JSON.stringify(body) && <Failed error={start.error} />}
      <Button disabled={!ready || !estimate.isSuccess} loading={start.isPending} onClick={() => start.mutate(body)}>
        {verb}
      </Button>
    </>
  );
}
