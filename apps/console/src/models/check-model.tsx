import { Autocomplete, Button } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { describeEvents, type Exchange, type ModelCheck, type VarValues } from '@tutorgauge/domain';
import { useState, type ReactNode } from 'react';
import { useCatalog, type Catalog } from '../api/lists';
import { useClient } from '../api/session';
import { Card, Facts, Page } from '../shell/page';
import { Failed, Loaded, Notice } from '../shell/states';
import { count, money } from '../text/format';
import { listVars, pickVars, VarFields } from './var-fields';

function writeMessage(start: string, { headers, body }: Pick<Exchange['request'], 'headers' | 'body'>): string {
  return [start, ...Object.entries(headers).map(([name, value]) => `${name}: ${value}`), '', body].join('\n').trim();
}

function Outcome({ check: { answer, problem, exchanges, cost_usd } }: { check: ModelCheck }): ReactNode {
  const time = (ms: number | null): string | null => (ms === null ? null : `${count(Math.round(ms))} ms`);
  return (
    <>
      <Card title="Read as speech">
        {answer && !problem ? (
          <>
            <pre>{answer.text || '(nothing)'}</pre>
            <Facts
              facts={{
                Events: describeEvents(answer.events).join('; ') || null,
                'The answer is': answer.stop,
                'Made by': answer.answered_by,
                'First token': time(answer.first_token_ms),
                'Whole reply': time(answer.total_ms),
                Cost: money(cost_usd),
              }}
            />
          </>
        ) : (
          <Notice>{problem}</Notice>
        )}
      </Card>
      {exchanges.map(({ request, response }, index) => (
        <div className="columns" key={index}>
          <Card title="Sent">
            <pre>{writeMessage(`${request.method} ${request.url}`, request)}</pre>
          </Card>
          <Card title="Came back">
            <pre>{response ? writeMessage(`HTTP ${response.status}`, response) : '(nothing)'}</pre>
          </Card>
        </div>
      ))}
    </>
  );
}

function Form({ catalog }: { catalog: Catalog }): ReactNode {
  const client = useClient();
  const [model, setModel] = useState('');
  const [typed, setTyped] = useState<VarValues>({});
  const patterns = listVars(catalog, [model]);
  const check = useMutation({
    mutationFn: () => client.checkModel({ body: { model, vars: pickVars(patterns, typed) } }),
  });
  return (
    <div className="stack" aria-live="polite">
      <div className="card stack">
        <p className="muted">Sends one made-up message, as a run would. Keys and other secrets are hidden.</p>
        <Autocomplete
          label="Model"
          placeholder={catalog.any_model ? 'Choose one, or type provider/name' : 'Choose one'}
          data={catalog.models}
          value={model}
          onChange={(value) => setModel(value.trim())}
        />
        <VarFields patterns={patterns} values={typed} onChange={setTyped} />
        <div>
          <Button disabled={!model} loading={check.isPending} onClick={() => check.mutate()}>
            Send the message
          </Button>
        </div>
        {check.error && <Failed error={check.error} />}
      </div>
      {check.data && <Outcome check={check.data} />}
    </div>
  );
}

export function CheckModel(): ReactNode {
  return (
    <Page title="Check a model" back={{ to: '/runs/new', title: 'New run' }}>
      <Loaded query={useCatalog()}>{(catalog) => <Form catalog={catalog} />}</Loaded>
    </Page>
  );
}
