import { Autocomplete, Button, Checkbox, Modal, NumberInput } from '@mantine/core';
import { useDebouncedValue, useDisclosure } from '@mantine/hooks';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ScoreRequest } from '@tutorgauge/domain';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useCatalog } from '../api/lists';
import { useClient } from '../api/session';
import { Estimate, TYPING_MS } from '../runs/estimate';
import { readRubrics, RubricFields } from '../runs/rubric-fields';
import { Failed, Loaded } from '../shell/states';

function Form({ dataset }: { dataset: string }): ReactNode {
  const [client, navigate, catalog] = [useClient(), useNavigate(), useCatalog().data];
  const [judge, setJudge] = useState('');
  const [rubrics, setRubrics] = useState({ bundled: ['essentials'], own: '' });
  const [options, setOptions] = useState<Pick<ScoreRequest, 'sample' | 'budget_usd' | 'batch'>>({});
  const body: ScoreRequest = { dataset, judge: judge.trim() || undefined, rubrics: readRubrics(rubrics), ...options };
  const typed = JSON.stringify(body);
  const [debounced] = useDebouncedValue(typed, TYPING_MS);
  const ready = Boolean(body.rubrics?.length);
  const estimate = useQuery({
    queryKey: ['estimate', typed],
    queryFn: ({ signal }) => client.dryScore({ body, signal }),
    enabled: ready && debounced === typed,
    refetchOnWindowFocus: false,
  });
  const start = useMutation({
    mutationFn: () => client.scoreConversations({ body }),
    onSuccess: (run) => navigate(`/runs/${run.id}`, { state: { reused: run.start === 'reused' } }),
  });
  const number = (name: 'sample' | 'budget_usd', label: string, placeholder: string): ReactNode => (
    <NumberInput
      {...{ label, placeholder }}
      hideControls
      allowNegative={false}
      allowDecimal={name === 'budget_usd'}
      onValueChange={({ floatValue }) => setOptions((before) => ({ ...before, [name]: floatValue }))}
    />
  );
  return (
    <div className="stack">
      <p>Every turn of the tutor’s is judged as it was said. Nothing is replayed.</p>
      <RubricFields draft={rubrics} onChange={setRubrics} />
      <div className="fields">
        <Autocomplete
          label="Judge"
          placeholder={catalog?.judge ?? 'builtin/rules'}
          data={[...new Set([...(catalog?.models ?? []), 'builtin/rules'])]}
          value={judge}
          onChange={setJudge}
        />
        {number('sample', 'Sample of conversations', 'All')}
        {number('budget_usd', 'Budget in USD', 'None')}
      </div>
      <Checkbox
        label="Judge through the provider’s batch API: cheaper and slower"
        checked={options.batch ?? false}
        onChange={({ currentTarget: { checked } }) => setOptions({ ...options, batch: checked || undefined })}
      />
      <div className="stack" aria-live="polite">
        {ready ? (
          <Loaded query={estimate}>{(data) => <Estimate estimate={data} />}</Loaded>
        ) : (
          <p className="muted">Choose a rubric to see what scoring would cost.</p>
        )}
      </div>
      {start.error && <Failed error={start.error} />}
      <Button disabled={!estimate.isSuccess} loading={start.isPending} onClick={() => start.mutate()}>
        Start scoring
      </Button>
    </div>
  );
}

/** Scores a dataset of conversations, from the estimate of exactly what the form holds. */
export function Score({ dataset }: { dataset: string }): ReactNode {
  const [opened, { open, close }] = useDisclosure();
  return (
    <>
      <Button size="xs" onClick={open}>
        Score
      </Button>
      <Modal
        opened={opened}
        onClose={close}
        size="lg"
        title="Score these conversations"
        closeButtonProps={{ 'aria-label': 'Close' }}
      >
        <Form dataset={dataset} />
      </Modal>
    </>
  );
}
