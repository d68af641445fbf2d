import { Autocomplete, Button, Modal, NativeSelect } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { RejudgeRequest, Run } from '@tutorgauge/domain';
import { useState, type ReactNode } from 'react';
import { useCatalog } from '../api/lists';
import { NumberField } from '../shell/number-field';
import { AMOUNT, readNumber } from '../text/numbers';
import { NO_RUBRICS, readRubrics, RubricFields } from './rubric-fields';
import { NUMBERS } from './run-draft';
import { PresetField } from './run-options';
import { StartRun } from './start-run';

function Form({ run: { id, benchmark, judge: earlier }, close }: { run: Run; close: () => void }): ReactNode {
  const catalog = useCatalog().data;
  const models = catalog?.models ?? [];
  const scorers = catalog?.benchmarks.find(({ name }) => name === benchmark)?.scorers ?? [];
  const [scorer, setScorer] = useState('');
  const [judge, setJudge] = useState('');
  const [preset, setPreset] = useState<RejudgeRequest['preset']>();
  const [budget, setBudget] = useState('');
  const [rubrics, setRubrics] = useState(NO_RUBRICS);
  const { value: budget_usd, fault } = readNumber(budget, AMOUNT);
  const request: RejudgeRequest = {
    judge: judge.trim() || undefined,
    preset,
    scorer: scorer || undefined,
    rubrics: readRubrics(rubrics),
    budget_usd,
  };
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
        {scorers.length > 1 && (
          <NativeSelect
            label="Scorer"
            data={[{ value: '', label: 'As before' }, ...scorers]}
            value={scorer}
            onChange={(event) => setScorer(event.currentTarget.value)}
          />
        )}
        <NumberField {...NUMBERS.budget_usd} value={budget} onChange={setBudget} />
      </div>
      <PresetField preset={preset} onChange={setPreset} />
      <RubricFields draft={rubrics} onChange={setRubrics} />
      <StartRun
        subject={id}
        body={request}
        faults={fault ? ['Correct the budget.'] : []}
        estimate={(client, body, signal) => client.dryRejudge({ id, body, signal })}
        start={(client, body) => client.rejudgeRun({ id, body })}
        onStarted={close}
      >
        Start the new run
      </StartRun>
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
