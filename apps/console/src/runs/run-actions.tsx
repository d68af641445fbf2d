import { Button, Group, Modal } from '@mantine/core';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { Run } from '@tutorgauge/domain';
import { useState, type ReactNode } from 'react';
import { useClient } from '../api/session';
import { NumberField } from '../shell/number-field';
import { Failed, Notice } from '../shell/states';
import { cost, count, money } from '../text/format';
import { AMOUNT, readNumber } from '../text/numbers';
import { NUMBERS } from './run-draft';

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
  const [budget, setBudget] = useState(run.budget_usd?.toLocaleString('en', { maximumFractionDigits: 20 }) ?? '');
  const { value: budget_usd = null, fault } = readNumber(budget, AMOUNT);
  const needed = run.scored > 0 ? (run.known_cost_usd * run.planned) / run.scored : run.known_cost_usd;
  const running = run.status === 'running';
  const change = useMutation({
    mutationFn: () =>
      running ? client.cancelRun({ id: run.id }) : client.resumeRun({ id: run.id, body: { budget_usd } }),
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
        <NumberField
          {...NUMBERS.budget_usd}
          description={`For the whole run, whose cost so far is ${cost(run)}. Empty it to lift the budget.`}
          value={budget}
          onChange={(typed) => {
            setBudget(typed);
            change.reset();
          }}
        />
      )}
      {!running && budget_usd !== null && budget_usd < needed && (
        <Notice>At its rate so far the run needs about {money(needed)}, so it may pause again.</Notice>
      )}
      {change.error && <Failed error={change.error} />}
      <Group justify="flex-end" gap="xs">
        <Button variant="default" onClick={close}>
          Leave it
        </Button>
        <Button
          color={running ? 'red' : undefined}
          disabled={!running && fault !== undefined}
          loading={change.isPending}
          onClick={() => change.mutate()}
        >
          {running ? 'Cancel the run' : 'Resume the run'}
        </Button>
      </Group>
    </div>
  );
}
