import { Button, Modal, NativeSelect } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { MAX_SAMPLE, type CorrectedCell, type Run } from '@tutorgauge/domain';
import { useState, type ReactNode } from 'react';
import { useClient } from '../api/session';
import { NumberField } from '../shell/number-field';
import { Failed } from '../shell/states';
import { readNumber } from '../text/numbers';
import { cellOptions } from './cell-detail';

const STEP = 100;

interface DrawProps {
  run: Run;
  samples: CorrectedCell[];
}

function Form({ run, samples, close }: DrawProps & { close: () => void }): ReactNode {
  const [client, queries] = [useClient(), useQueryClient()];
  const [size, setSize] = useState(
    String(Math.min(MAX_SAMPLE, Math.max(0, ...samples.map(({ drawn }) => drawn)) + STEP)),
  );
  const [cell, setCell] = useState('');
  const draw = useMutation({
    mutationKey: [size, cell],
    mutationFn: () =>
      client.drawSample({
        id: run.id,
        body: { size: readNumber(size).value!, cells: cell ? [Number(cell)] : undefined },
      }),
    async onSuccess() {
      await Promise.all(
        [['run', run.id, 'corrected'], ['labelling']].map((queryKey) => queries.invalidateQueries({ queryKey })),
      );
      close();
    },
  });
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        draw.mutate();
      }}
    >
      <p>The server draws the trials. Teachers see neither the tutor nor the judge’s verdict.</p>
      <NumberField
        label="Trials in the sample"
        description={`${run.cells.length > 1 ? 'For each tutor, with' : 'With'} those already drawn. A sample only grows.`}
        required
        rule={{ whole: true, min: 1, max: MAX_SAMPLE }}
        value={size}
        onChange={setSize}
      />
      {run.cells.length > 1 && (
        <NativeSelect
          label="Tutor"
          data={[{ value: '', label: 'All' }, ...cellOptions(run)]}
          value={cell}
          onChange={(event) => setCell(event.currentTarget.value)}
        />
      )}
      {draw.error && <Failed error={draw.error} />}
      <Button type="submit" loading={draw.isPending}>
        Draw
      </Button>
    </form>
  );
}

export function DrawSample(props: DrawProps): ReactNode {
  const [opened, { open, close }] = useDisclosure();
  return (
    <>
      <Button variant="default" size="xs" onClick={open}>
        {props.samples.length > 0 ? 'Draw more' : 'Draw a sample'}
      </Button>
      <Modal opened={opened} onClose={close} title="Draw a sample for teachers">
        <Form {...props} close={close} />
      </Modal>
    </>
  );
}
