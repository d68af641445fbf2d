import { Autocomplete, Button, Modal, NumberInput } from '@mantine/core';
import { useDebouncedValue, useDisclosure } from '@mantine/hooks';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { RejudgeRequest, Run } from '@tutorgauge/domain';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useCatalog } from '../api/lists';
import { useClient } from '../api/session';
import { Failed, Loaded } from '../shell/states';
import { Estimate, TYPING_MS } from './estimate';
import { NO_RUBRICS, readRubrics, RubricFields } from './rubric-fields';

function Form({ run: { id, judge: earlier }, close }: { run: Run; close: () => void }): ReactNode {
  const client = useClient();
  const navigate = useNavigate();
  const models = useCatalog().data?.models ?? [];
  const [judge, setJudge] = useState('');
  const [budget, setBudget] = useState<number>();
  const [rubrics, setRubrics] = useState(NO_RUBRICS);
  const body: RejudgeRequest = { judge: judge.trim() || undefined, rubrics: readRubrics(rubrics), budget_usd: budget };
  const typed = JSON.stringify(body);
  const [debounced] = useDebouncedValue(typed, TYPING_MS);
  const estimate = useQuery({
    queryKey: ['estimate', id, typed],
    queryFn: ({ signal }) => client.dryRejudge({ id, body, signal }),
    enabled: debounced === typed,
    refetchOnWindowFocus: false,
  });
  const start = useMutation({
    mutationFn: () => client.rejudgeRun({ id, body }),
    onSuccess(run) {
      close();
      return navigate(`/runs/${run.id}`, { state: { reused: run.start === 'reused' } });
    },
  });
  return (
    <div className="stack">
      <p>The stored trials are scored as a new run. With the same judge, an added rubric is all that is paid for.</p>
      <div className="fields">
        <Autocomplete
          label="Judge"
          placeholder={earlier}
          data={[...new Set([...models, 'builtin/rules'])]}
          value={judge}
          onChange={setJudge}
        />
        <NumberInput
          label="Budget in USD"
          placeholder="None"
          hideControls
          allowNegative={false}
          onValueChange={({ floatValue }) => setBudget(floatValue)}
        />
      </div>
      <RubricFields draft={rubrics} onChange={setRubrics} />
      <div className="stack" aria-live="polite">
        <Loaded query={estimate}>{(data) => <Estimate estimate={data} />}</Loaded>
      </div>
      {start.error && <Failed error={start.error} />}
      <Button disabled={!estimate.isSuccess} loading={start.isPending} onClick={() => start.mutate()}>
        Start the new run
      </Button>
    </div>
  );
}

/** Scores a run's trials with another judge or further rubrics, from the estimate of exactly what the form holds. */
export function Rejudge({ run }: { run: Run }): ReactNode {
  const [opened, { open, close }] = useDisclosure();
  return (
    <>
      <Button variant="default" size="xs" onClick={open}>
        Rejudge
      </Button>
      <Modal opened={opened} onClose={close} size="lg" title="Judge this run again">
        <Form run={run} close={close} />
      </Modal>
    </>
  );
}
