import { Button, Modal, TextInput } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { Dataset, MetricInfo, Run } from '@tutorgauge/domain';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useClient, useMay } from '../api/session';
import { getViews } from '../benchmarks/views';
import { isCriterion, isMissed } from '../misses/criteria';
import { datasetPath } from '../shell/address';
import { Failed } from '../shell/states';
import { jobResult } from '../upload/job-result';

interface MissesProps {
  run: Run;
  metric: MetricInfo;
}

function Form({ run, metric }: MissesProps): ReactNode {
  const [client, queries, navigate] = [useClient(), useQueryClient(), useNavigate()];
  const [name, setName] = useState(`${run.dataset.name.slice(0, 39)}-${metric.name}`);
  const create = useMutation({
    async mutationFn() {
      const body = { name: name.trim().replace(/\s+/g, '-'), metric: metric.name };
      return jobResult<Dataset>(client, await client.cutMisses({ id: run.id, body }));
    },
    onSuccess(dataset) {
      // The run form chooses its dataset from the first list that it gets, so that must not be the old one.
      queries.removeQueries({ queryKey: ['datasets'] });
      return navigate(datasetPath(dataset));
    },
  });
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        create.mutate();
      }}
    >
      <p>
        Each conversation is cut just before its first miss of “{metric.title}”, so that another tutor can take over
        there. Dismissed misses are left out. No model is called.
      </p>
      <TextInput label="Name of the dataset" value={name} onChange={(event) => setName(event.currentTarget.value)} />
      {create.error && <Failed error={create.error} />}
      <Button type="submit" disabled={!name.trim()} loading={create.isPending}>
        Make the dataset
      </Button>
    </form>
  );
}

/** Makes moments of a criterion's misses, where the run scored conversations and found some. */
export function MakeTests({ run, metric }: MissesProps): ReactNode {
  const [opened, { open, close }] = useDisclosure();
  const hasMisses = isCriterion(metric) && run.cells.some(({ totals }) => isMissed(metric, totals));
  if (!useMay('create') || !getViews(run.benchmark).logged || !run.finished_at || !hasMisses) return null;
  return (
    <>
      <Button variant="default" onClick={open}>
        Make tests of these misses
      </Button>
      <Modal
        opened={opened}
        onClose={close}
        title="Make tests of these misses"
        closeButtonProps={{ 'aria-label': 'Close' }}
      >
        <Form run={run} metric={metric} />
      </Modal>
    </>
  );
}
