import { Autocomplete, Button, NativeSelect, TagsInput } from '@mantine/core';
import { useSessionStorage } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import type { Dataset } from '@tutorgauge/domain';
import { useEffect, type ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import { unusedBundled, useCatalog, useDatasets, type Catalog } from '../api/lists';
import { useClient, useSession } from '../api/session';
import { getViews } from '../benchmarks/views';
import { listVars, pickVars, VarFields } from '../models/var-fields';
import { formatVersion } from '../shell/address';
import { ConfirmButton } from '../shell/confirm-button';
import { Card, Page } from '../shell/page';
import { Loaded, Notice } from '../shell/states';
import { BehaviourField } from './behaviour-field';
import { NamingFields, readTags } from './naming';
import { PromptFields } from './prompt-fields';
import { RubricFields } from './rubric-fields';
import { buildRequest, listFaults, useDraft } from './run-draft';
import { RunNumber, RunOptionFields } from './run-options';
import { StartRun } from './start-run';

interface FormProps {
  catalog: Catalog;
  benchmark: Catalog['benchmarks'][number];
  dataset: string;
}

function Form({ catalog, benchmark, dataset }: FormProps): ReactNode {
  const { clear, ...editing } = useDraft(benchmark);
  const { draft, change } = editing;
  const controls = benchmark.tutors;
  const patterns = listVars(catalog, draft.tutors);
  const request = buildRequest(dataset, { ...draft, vars: pickVars(patterns, draft.vars) });
  const isChosen = request.tutors.length > 0 && request.modes?.length !== 0;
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
        <div className="stack tight">
          <TagsInput
            label="Tutors"
            placeholder={catalog.any_model ? 'Choose one, or type provider/name and press Enter' : 'Choose one or more'}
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
        <PromptFields bundled={benchmark.modes} {...editing} />
        <div className="fields">
          {benchmark.students.length > 0 && model('student', 'Student', benchmark.students)}
          {model('judge', 'Judge', ['builtin/rules'])}
        </div>
        {benchmark.behaviours.length > 0 && <BehaviourField names={benchmark.behaviours} {...editing} />}
        <RubricFields draft={draft.rubrics} onChange={(rubrics) => change({ rubrics })} />
        <div className="fields">
          <RunNumber {...editing} name="sample" />
          <RunNumber {...editing} name="budget_usd" />
        </div>
        <div className="fields">
          <NamingFields draft={draft.naming} onChange={(naming) => change({ naming })} />
        </div>
        <RunOptionFields benchmark={benchmark} {...editing} />
        <div>
          <ConfirmButton variant="subtle" warning="What you typed will be lost." confirm="Clear it" onConfirm={clear}>
            Clear the form
          </ConfirmButton>
        </div>
      </div>
      <Card title="Estimate">
        <StartRun
          subject="new"
          body={request}
          faults={listFaults(draft)}
          missing={
            isChosen
              ? undefined
              : 'Choose a tutor and a prompt mode to see what the run would cost. Estimating calls no model.'
          }
          estimate={(client, body, signal) => client.dryRun({ body, signal })}
          start={(client, body) =>
            client.createRun({
              body: { ...body, name: draft.naming.name.trim() || undefined, tags: readTags(draft.naming) },
            })
          }
          // Left ticked under "More options", it would pay for every later run twice.
          onStarted={() => change({ fresh: undefined })}
        >
          Start the run
        </StartRun>
      </Card>
    </div>
  );
}

/** The server says what the name in the address stands for. If it is nothing, no other dataset takes its place. */
function OnDataset({ catalog, stored }: { catalog: Catalog; stored: Dataset[] }): ReactNode {
  const [client, { me }] = [useClient(), useSession()];
  const [params, setParams] = useSearchParams();
  const [last, setLast] = useSessionStorage({
    key: `tutorgauge-run ${me.project}`,
    defaultValue: '',
    getInitialValueInEffect: false,
  });
  const name = params.get('dataset') ?? last;
  const dataset = useQuery({
    queryKey: ['dataset', name],
    queryFn: ({ signal }) => client.getDataset({ name, signal }),
    enabled: name !== '',
    // A name without a version must not come to mean another while the form is open.
    staleTime: Infinity,
    gcTime: 0,
  });
  const chosen = dataset.data ? formatVersion(dataset.data) : name;
  useEffect(() => {
    if (dataset.isSuccess) setLast(chosen);
  }, [dataset.isSuccess, chosen, setLast]);
  const names = [
    ...stored.filter(({ benchmark }) => !getViews(benchmark).logged).map(formatVersion),
    ...unusedBundled(catalog, [...stored, dataset.data ?? []].flat()).map((bundled) => bundled.name),
  ];
  return (
    <>
      <NativeSelect
        label="Dataset"
        maw="28rem"
        data={[...(names.includes(chosen) ? [] : [{ value: chosen, label: chosen || 'Choose a dataset' }]), ...names]}
        value={chosen}
        onChange={(event) => setParams({ dataset: event.currentTarget.value }, { replace: true })}
      />
      {name !== '' && (
        <Loaded query={dataset}>
          {({ benchmark }) =>
            getViews(benchmark).logged ? (
              <Notice>These conversations are not replayed. Press “Score” on the dataset’s page.</Notice>
            ) : (
              <Form
                key={benchmark}
                catalog={catalog}
                benchmark={catalog.benchmarks.find((each) => each.name === benchmark)!}
                dataset={chosen}
              />
            )
          }
        </Loaded>
      )}
    </>
  );
}

export function NewRun(): ReactNode {
  const datasets = useDatasets();
  return (
    <Page title="New run" back={{ to: '/runs', title: 'Runs' }}>
      <Loaded query={useCatalog()}>
        {(catalog) => <Loaded query={datasets}>{(stored) => <OnDataset catalog={catalog} stored={stored} />}</Loaded>}
      </Loaded>
    </Page>
  );
}
