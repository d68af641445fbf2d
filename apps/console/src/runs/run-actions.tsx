import { Button, Group, Modal, NumberInput } from '@mantine/core';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { Run } from '@tutorgauge/domain';
import { useState, type ReactNode } from 'react';
import { useClient } from '../api/session';
import { Failed } from '../shell/states';
import { count, money } from '../text/format';

/** Cancels a running run, or resumes a stopped one. Either asks first, since resuming spends money. */
export function RunActions({ run }: { run: Run }): ReactNode {
  // The question is dropped if the status changes under it, so that a click meant to cancel never resumes.
  const [askedAt, setAskedAt] = useState<Run['status']>();
  const close = (): void => setAskedAt(undefined);
  if (run.status === 'complete') return null;
  const verb = run.status === 'running' ? 'Cancel' : 'Resume';
  return (
    <>
      <Button variant="default" size="xs" onClick={() => setAskedAt(run.status)}>
        {verb}
      </Button>
      <Modal key={verb} opened={askedAt === run.status} onClose={close} title={`${verb} this run?`}>
        <Confirmation run={run} close={close} />
      </Modal>
    </>
  );
}

function Confirmation({ run, close }: { run: Run; close: () => void }): ReactNode {
  const client = useClient();
  const queries = useQueryClient();
  const [budget, setBudget] = useState<number | string>(run.budget_usd ?? '');
  const running = run.status === 'running';
  const change = useMutation({
    mutationFn: () =>
      running
        ? client.cancelRun({ id: run.id })
        : client.resumeRun({ id: run.id, body: { budget_usd: budget === '' ? undefined : Number(budget) } }),
    async onSuccess() {
      close();
      await Promise.all([['runs'], ['run', run.id]].map((queryKey) => queries.invalidateQueries({ queryKey })));
    },
  });
  return (
    <div className="stack">
      <p>
        {running
          ? 'Everything that it has paid for is kept, and you can resume it later.'
          : `${count(run.planned - run.scored)} of its ${count(run.planned)} trials are still to score. No answered call is paid for again.`}
      </p>
      {!running && (
        <NumberInput
          label="Budget in USD"
          description={`For the whole run. Its cost so far is ${money(run.cost_usd)}.`}
          placeholder={run.budget_usd === null ? 'None' : 'Unchanged'}
          min={0}
          hideControls
          value={budget}
          onChange={setBudget}
        />
      )}
      {change.error && <Failed error={change.error} />}
      <Group justify="flex-end" gap="xs">
        <Button variant="default" onClick={close}>
          Leave it
        </Button>
        <Button color={running ? 'red' : undefined} loading={change.isPending} onClick={() => change.mutate()}>
          {running ? 'Cancel the run' : 'Resume the run'}
        </Button>
      </Group>
    </div>
  );
}
