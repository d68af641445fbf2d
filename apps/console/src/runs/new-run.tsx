import { Autocomplete, Button, Checkbox, Group, NativeSelect, TagsInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { Dataset, RunRequest } from '@tutorgauge/domain';
import { useState, type ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { unusedBundled, useCatalog, useDatasets, type Catalog } from '../api/lists';
import { useClient } from '../api/session';
import { getViews } from '../benchmarks/views';
import { listVars, pickVars, VarFields } from '../models/var-fields';
import { useAddress, formatVersion } from '../shell/address';
import { Card, Page } from '../shell/page';
import { Failed, Loaded, Loading } from '../shell/states';
import { BehaviourField } from './behaviour-field';
import { Estimate, TYPING_MS } from './estimate';
import { NamingFields, readTags, type NamingDraft } from './naming';
import { NO_RUBRICS, readRubrics, RubricFields } from './rubric-fields';
import { NumberField, RunOptionFields, type Draft, type DraftProps } from './run-options';

function buildRequest({ prompt, modes, student, judge, ...draft }: Draft): RunRequest {
  const own = prompt?.trim() ? [{ name: 'own', prompt }] : [];
  return {
    ...draft,
    modes: [...modes, ...own],
    student: student?.trim() || undefined,
    judge: judge?.trim() || undefined,
  };
}

/** A run starts only from the estimate of exactly what the form holds. */
function Start({ request, naming }: { request: RunRequest; naming: NamingDraft }): ReactNode {
  const client = useClient();
  const navigate = useNavigate();
  const typed = JSON.stringify(request);
  const [debounced] = useDebouncedValue(typed, TYPING_MS);
  const ready = request.tutors.length > 0 && request.modes?.length !== 0;
  const estimate = useQuery({
    queryKey: ['estimate', typed],
    queryFn: ({ signal }) => client.dryRun({ body: request, signal }),
    enabled: ready && debounced === typed,
    refetchOnWindowFocus: false,
  });
  const start = useMutation({
    mutationFn: () =>
      client.createRun({ body: { ...request, name: naming.name.trim() || undefined, tags: readTags(naming) } }),
    onSuccess: (run) =>
      navigate(`/runs/${run.id}`, { state: { reused: run.start === 'reused', warnings: run.warnings } }),
  });
  return (
    <Card title="Estimate">
      <div className="stack" aria-live="polite">
        {ready ? (
          <Loaded query={estimate}>{(data) => <Estimate estimate={data} />}</Loaded>
        ) : (
          <p className="muted">
            Choose a tutor and a prompt mode to see what the run would cost. Estimating calls no model.
          </p>
        )}
      </div>
      {start.error && <Failed error={start.error} />}
      <Button disabled={!estimate.isSuccess} loading={start.isPending} onClick={() => start.mutate()}>
        Start the run
      </Button>
    </Card>
  );
}

function Form({ catalog, datasets }: { catalog: Catalog; datasets: Dataset[] }): ReactNode {
  const [address] = useAddress();
  const choices = [
    ...datasets
      .filter(({ benchmark }) => !getViews(benchmark).logged)
      .map((dataset) => ({ name: formatVersion(dataset), benchmark: dataset.benchmark })),
    ...unusedBundled(catalog, datasets),
  ];
  const findBenchmark = (dataset: string): Catalog['benchmarks'][number] =>
    catalog.benchmarks.find(({ name }) => name === choices.find((choice) => choice.name === dataset)?.benchmark)!;
  const blank = (dataset: string): Draft => ({ dataset, tutors: [], modes: findBenchmark(dataset).modes.slice(0, 1) });
  const [draft, setDraft] = useState(() =>
    blank((choices.find(({ name }) => name === address.dataset) ?? choices[0]!).name),
  );
  const [naming, setNaming] = useState<NamingDraft>({ name: '', tags: [] });
  const [rubrics, setRubrics] = useState(NO_RUBRICS);
  const change: DraftProps['change'] = (changes) => setDraft((before) => ({ ...before, ...changes }));
  const benchmark = findBenchmark(draft.dataset);
  const controls = benchmark.tutors;
  const patterns = listVars(catalog, draft.tutors);
  const model = (role: 'student' | 'judge', label: string, builtins: string[]): ReactNode => (
    <Autocomplete
      label={label}
      placeholder={catalog[role] ?? 'Default'}
      data={[...new Set([...catalog.models, ...builtins])]}
      value={draft[role] ?? ''}
      onChange={(value) => change({ [role]: value })}
    />
  );
  return (
    <div className="with-aside">
      <div className="card stack">
        <NativeSelect
          label="Dataset"
          data={choices.map(({ name }) => name)}
          value={draft.dataset}
          onChange={({ currentTarget: { value } }) =>
            findBenchmark(value) === benchmark ? change({ dataset: value }) : setDraft(blank(value))
          }
        />
        <div className="stack" key={benchmark.name}>
          <div className="stack tight">
            <TagsInput
              label="Tutors"
              placeholder={
                catalog.any_model ? 'Choose one, or type provider/name and press Enter' : 'Choose one or more'
              }
              data={[...new Set([...catalog.models, ...controls])]}
              splitChars={[',', ' ']}
              value={draft.tutors}
              onChange={(tutors) => change({ tutors })}
            />
            <div>
              <Button
                variant="subtle"
                size="compact-xs"
                onClick={() => change({ tutors: [...new Set([...draft.tutors, ...controls])] })}
              >
                Add the built-in references
              </Button>
              <Button variant="subtle" size="compact-xs" component={Link} to="/models/check">
                Check a model
              </Button>
            </div>
          </div>
          <VarFields patterns={patterns} values={draft.vars} onChange={(vars) => change({ vars })} />
          <Checkbox.Group label="Prompt modes" value={draft.modes} onChange={(modes) => change({ modes })}>
            <Group mt={6}>
              {benchmark.modes.map((mode) => (
                <Checkbox key={mode} value={mode} label={mode} />
              ))}
            </Group>
          </Checkbox.Group>
          <div className="fields">
            {benchmark.students.length > 0 && model('student', 'Student', benchmark.students)}
            {model('judge', 'Judge', ['builtin/rules'])}
          </div>
          {benchmark.behaviours.length > 0 && (
            <BehaviourField names={benchmark.behaviours} draft={draft} change={change} />
          )}
          <RubricFields draft={rubrics} onChange={setRubrics} />
          <div className="fields">
            <NumberField draft={draft} change={change} name="sample" label="Sample of items" placeholder="All" />
            <NumberField draft={draft} change={change} name="budget_usd" label="Budget in USD" placeholder="None" />
          </div>
          <div className="fields">
            <NamingFields draft={naming} onChange={setNaming} />
          </div>
          <RunOptionFields benchmark={benchmark} draft={draft} change={change} />
        </div>
      </div>
      <Start
        request={buildRequest({ ...draft, vars: pickVars(patterns, draft.vars), rubrics: readRubrics(rubrics) })}
        naming={naming}
      />
    </div>
  );
}

export function NewRun(): ReactNode {
  const catalog = useCatalog();
  const datasets = useDatasets();
  const error = catalog.error ?? datasets.error;
  return (
    <Page title="New run" back={{ to: '/runs', title: 'Runs' }}>
      {catalog.data && datasets.data ? (
        <Form catalog={catalog.data} datasets={datasets.data} />
      ) : error ? (
        <Failed error={error} retry={() => location.reload()} />
      ) : (
        <Loading />
      )}
    </Page>
  );
}
