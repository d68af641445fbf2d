import { Autocomplete, Button, NativeSelect } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { isBuiltinName, type Run } from '@tutorgauge/domain';
import { useState, type ReactNode } from 'react';
import { useCatalog } from '../api/lists';
import { useClient } from '../api/session';
import { cellOptions } from '../results/cell-detail';
import { Estimate, TYPING_MS } from '../runs/estimate';
import { NUMBERS } from '../runs/run-draft';
import { useAddress } from '../shell/address';
import { NumberField } from '../shell/number-field';
import { Card } from '../shell/page';
import { Failed, Loaded, Notice } from '../shell/states';
import { AMOUNT, readNumber } from '../text/numbers';
import { jobResult } from '../upload/job-result';

/** Asks for an explanation, from the estimate of exactly what the form holds. */
export function ExplainForm({ run }: { run: Run }): ReactNode {
  const [client, queries, { id }] = [useClient(), useQueryClient(), run];
  const [, setAddress] = useAddress();
  const models = useCatalog().data?.models ?? [];
  const [judge, setJudge] = useState(isBuiltinName(run.judge) ? '' : run.judge);
  const [metric, setMetric] = useState('');
  const [cell, setCell] = useState('');
  const [budget, setBudget] = useState('');
  // Null lifts the budget of a reading that stopped at it.
  const { value: budget_usd = null, fault } = readNumber(budget, AMOUNT);
  const body = {
    judge: judge.trim() === run.judge ? undefined : judge.trim(),
    metrics: metric ? [metric] : undefined,
    cell: cell ? Number(cell) : undefined,
    budget_usd,
  };
  const typed = JSON.stringify(body);
  const [debounced] = useDebouncedValue(typed, TYPING_MS);
  const estimate = useQuery({
    queryKey: ['run', id, 'explanations', 'estimate', typed, run.status],
    queryFn: ({ signal }) => client.dryExplain({ id, body, signal }),
    enabled: debounced === typed && body.judge !== '',
    refetchOnWindowFocus: false,
  });
  const start = useMutation({
    async mutationFn(asked: typeof body) {
      const job = await client.explainRun({ id, body: asked });
      await jobResult(client, job);
      await queries.invalidateQueries({ queryKey: ['run', id, 'explanations'] });
      return job.id;
    },
  });
  const missable = run.metric_info.filter(({ has_misses }) => has_misses);
  return (
    <Card title="Explain the misses" about="A model reads up to 200 of the trials that missed, and groups them.">
      <Autocomplete label="Judge" placeholder="A language model" data={models} value={judge} onChange={setJudge} />
      <NativeSelect
        label="Metric"
        data={[{ value: '', label: 'All' }, ...missable.map(({ name, title }) => ({ value: name, label: title }))]}
        value={metric}
        onChange={(event) => setMetric(event.currentTarget.value)}
      />
      {run.cells.length > 1 && (
        <NativeSelect
          label="Tutor"
          data={[{ value: '', label: 'All' }, ...cellOptions(run)]}
          value={cell}
          onChange={(event) => setCell(event.currentTarget.value)}
        />
      )}
      <NumberField {...NUMBERS.budget_usd} value={budget} onChange={setBudget} />
      <div className="stack" aria-live="polite">
        {body.judge === '' ? (
          <p className="muted small">Name a model to see the price. The built-in rules cannot do this.</p>
        ) : (
          <Loaded query={estimate}>
            {(data) => (data.trials > 0 ? <Estimate estimate={data} /> : <p>There is no miss to explain.</p>)}
          </Loaded>
        )}
      </div>
      {estimate.data?.warnings.map((text) => (
        <Notice key={text}>{text}</Notice>
      ))}
      {start.error && JSON.stringify(start.variables) === typed && <Failed error={start.error} />}
      <Button
        disabled={!estimate.data?.trials || Boolean(fault)}
        loading={start.isPending}
        onClick={() => start.mutate(body, { onSuccess: (reading) => setAddress({ reading }) })}
      >
        {estimate.data?.trials && estimate.data.calls === 0 ? 'Show the stored reading' : 'Find patterns'}
      </Button>
    </Card>
  );
}
