import { Checkbox, NativeSelect, NumberInput, Textarea } from '@mantine/core';
import type { RunRequest } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import type { Catalog } from '../api/lists';

export type Draft = Omit<RunRequest, 'modes'> & { modes: string[]; prompt?: string };
type NumberName = 'sample' | 'trials' | 'max_turns' | 'history' | 'concurrency' | 'budget_usd';

export interface DraftProps {
  draft: Draft;
  change: (changes: Partial<Draft>) => void;
}

export function NumberField({
  name,
  draft,
  change,
  ...labels
}: DraftProps & { name: NumberName; label: string; placeholder: string; description?: string }): ReactNode {
  return (
    <NumberInput
      {...labels}
      hideControls
      allowNegative={false}
      allowDecimal={name === 'budget_usd'}
      defaultValue={draft[name]}
      onValueChange={({ floatValue }) => change({ [name]: floatValue })}
    />
  );
}

export function RunOptionFields({
  benchmark,
  ...editing
}: DraftProps & { benchmark: Catalog['benchmarks'][number] }): ReactNode {
  const { draft, change } = editing;
  const isLongterm = benchmark.name === 'longterm';
  const box = (name: 'related_only' | 'features' | 'batch' | 'fresh', label: string): ReactNode => (
    <Checkbox
      label={label}
      checked={draft[name] ?? false}
      onChange={(event) => change({ [name]: event.currentTarget.checked || undefined })}
    />
  );
  return (
    <details>
      <summary>More options</summary>
      <div className="stack" style={{ marginTop: '1rem' }}>
        <div className="fields">
          <NumberField {...editing} name="trials" label="Trials of each item" placeholder="1" />
          <NumberField {...editing} name="concurrency" label="Replays at once" placeholder="Default" />
          {isLongterm ? (
            <NumberField {...editing} name="history" label="Records shown" placeholder="Default" />
          ) : (
            <NumberField {...editing} name="max_turns" label="Turns of a replay" placeholder="Default" />
          )}
          <NativeSelect
            label="Scorer"
            data={benchmark.scorers}
            value={draft.scorer}
            onChange={(event) => change({ scorer: event.currentTarget.value })}
          />
        </div>
        <Textarea
          label="A prompt of your own"
          description="It is played as one more mode, named “own”."
          rows={4}
          resize="vertical"
          value={draft.prompt ?? ''}
          onChange={(event) => change({ prompt: event.currentTarget.value })}
        />
        {isLongterm ? (
          <>
            <NativeSelect
              label="How the tutors are asked"
              data={[
                { value: '', label: 'In plain turns if a tutor keeps sessions, and otherwise for JSON' },
                { value: 'true', label: 'In plain turns, as a child would' },
                { value: 'false', label: 'For JSON, as published' },
              ]}
              value={String(draft.plain_turns ?? '')}
              onChange={({ currentTarget: { value } }) => change({ plain_turns: value ? value === 'true' : undefined })}
            />
            {box('related_only', 'Show only the records that share a concept with the question')}
            {box('features', 'Show figures computed from the history')}
          </>
        ) : (
          <Checkbox
            label="Classify the tutor’s moves, when the judge is a model"
            checked={draft.taxonomy ?? true}
            onChange={(event) => change({ taxonomy: event.currentTarget.checked && undefined })}
          />
        )}
        {box('batch', 'Judge through the provider’s batch API: cheaper and slower')}
        {box('fresh', 'Start anew, even if the same run exists')}
      </div>
    </details>
  );
}
