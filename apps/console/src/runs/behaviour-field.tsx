import { NativeSelect, Textarea } from '@mantine/core';
import { MAX_BEHAVIOUR_LENGTH } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import type { DraftProps } from './run-draft';

const OWN = 'own';

export function BehaviourField({ names, draft, change }: DraftProps & { names: string[] }): ReactNode {
  const { behaviour = '' } = draft;
  return (
    <>
      <NativeSelect
        label="The student’s behaviour"
        description="How the student presses the tutor. With a rubric, the results show at which turn the tutor gave way."
        data={[{ value: '', label: 'As the real child' }, ...names, { value: OWN, label: 'One of your own' }]}
        value={typeof behaviour === 'string' ? behaviour : OWN}
        onChange={({ currentTarget: { value } }) =>
          change({ behaviour: value === OWN ? { name: OWN, prompt: '' } : value || undefined })
        }
      />
      {typeof behaviour === 'object' && (
        <Textarea
          label="How the student should act"
          description="It needs a model as the student."
          rows={3}
          resize="vertical"
          maxLength={MAX_BEHAVIOUR_LENGTH}
          value={behaviour.prompt}
          onChange={(event) => change({ behaviour: { name: OWN, prompt: event.currentTarget.value } })}
        />
      )}
    </>
  );
}
