import { Autocomplete, Button, Checkbox, Modal } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ScoreRequest } from '@tutorgauge/domain';
import { useState, type ReactNode } from 'react';
import { useCatalog } from '../api/lists';
import { readRubrics, RubricFields } from '../runs/rubric-fields';
import { NUMBERS } from '../runs/run-draft';
import { StartRun } from '../runs/start-run';
import { NumberField } from '../shell/number-field';
import { readNumber } from '../text/numbers';

function Form({ dataset }: { dataset: string }): ReactNode {
  const catalog = useCatalog().data;
  const [judge, setJudge] = useState('');
  const [rubrics, setRubrics] = useState({ bundled: ['essentials'], own: '' });
  const [typed, setTyped] = useState({ sample: '', budget: '' });
  const [batch, setBatch] = useState(false);
  const [sample, budget] = [
    readNumber(typed.sample, NUMBERS.sample.rule),
    readNumber(typed.budget, NUMBERS.budget_usd.rule),
  ];
  const request: ScoreRequest = {
    dataset,
    judge: judge.trim() || undefined,
    rubrics: readRubrics(rubrics),
    sample: sample.value,
    budget_usd: budget.value,
    batch: batch || undefined,
  };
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
        <NumberField
          {...NUMBERS.sample}
          label="Sample of conversations"
          value={typed.sample}
          onChange={(text) => setTyped({ ...typed, sample: text })}
        />
        <NumberField
          {...NUMBERS.budget_usd}
          value={typed.budget}
          onChange={(text) => setTyped({ ...typed, budget: text })}
        />
      </div>
      <Checkbox
        label="Judge through the provider’s batch API: cheaper and slower"
        checked={batch}
        onChange={(event) => setBatch(event.currentTarget.checked)}
      />
      <StartRun
        subject="score"
        body={request}
        faults={(sample.fault ?? budget.fault) ? ['Correct the numbers.'] : []}
        missing={request.rubrics?.length ? undefined : 'Choose a rubric to see what scoring would cost.'}
        estimate={(client, body, signal) => client.dryScore({ body, signal })}
        start={(client, body) => client.scoreConversations({ body })}
      >
        Start scoring
      </StartRun>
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
