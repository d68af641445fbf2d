import { Checkbox, NativeSelect } from '@mantine/core';
import type { RunRequest } from '@tutorgauge/domain';
import { useState, type ReactNode } from 'react';
import type { Catalog } from '../api/lists';
import { NumberField } from '../shell/number-field';
import { NUMBERS, type DraftProps, type NumberName } from './run-draft';

const FOLDED = [
  ...(['trials', 'concurrency', 'history', 'max_turns', 'scorer', 'plain_turns'] as const),
  ...(['related_only', 'features', 'taxonomy', 'preset', 'batch', 'fresh'] as const),
];

export function RunNumber({ name, draft: { numbers }, change }: DraftProps & { name: NumberName }): ReactNode {
  return (
    <NumberField
      {...NUMBERS[name]}
      value={numbers[name] ?? ''}
      onChange={(typed) => change({ numbers: { ...numbers, [name]: typed } })}
    />
  );
}

type Preset = RunRequest['preset'];

export function PresetField({ preset, onChange }: { preset: Preset; onChange: (preset: Preset) => void }): ReactNode {
  return (
    <Checkbox
      label="The paper’s settings"
      description="A model that the benchmark’s authors ran gets the parameters that they gave it"
      checked={preset !== undefined}
      onChange={(event) => onChange(event.currentTarget.checked ? 'paper' : undefined)}
    />
  );
}

export function RunOptionFields({
  benchmark,
  ...editing
}: DraftProps & { benchmark: Catalog['benchmarks'][number] }): ReactNode {
  const { draft, change } = editing;
  // A draft's options must not apply unseen.
  const [openAtFirst] = useState(() => FOLDED.some((name) => ({ ...draft, ...draft.numbers })[name] !== undefined));
  const isLongterm = benchmark.name === 'longterm';
  const box = (name: 'related_only' | 'features' | 'batch' | 'fresh', label: string): ReactNode => (
    <Checkbox
      label={label}
      checked={draft[name] ?? false}
      onChange={(event) => change({ [name]: event.currentTarget.checked || undefined })}
    />
  );
  return (
    <details open={openAtFirst}>
      <summary>More options</summary>
      <div className="stack" style={{ marginTop: '1rem' }}>
        <div className="fields">
          <RunNumber {...editing} name="trials" />
          <RunNumber {...editing} name="concurrency" />
          <RunNumber {...editing} name={isLongterm ? 'history' : 'max_turns'} />
          <NativeSelect
            label="Scorer"
            data={benchmark.scorers}
            value={draft.scorer ?? benchmark.scorers[0]}
            onChange={(event) => change({ scorer: event.currentTarget.value })}
          />
        </div>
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
        <PresetField preset={draft.preset} onChange={(preset) => change({ preset })} />
        {box('batch', 'Judge through the provider’s batch API: cheaper and slower')}
        {box('fresh', 'Start anew, even if the same run exists')}
      </div>
    </details>
  );
}
