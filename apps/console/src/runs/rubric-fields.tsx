import { Button, Checkbox, FileButton, Group, Textarea } from '@mantine/core';
import type { ReactNode } from 'react';
import { useCatalog } from '../api/lists';

interface RubricTextProps {
  value: string;
  onChange: (text: string) => void;
}

const EXAMPLE = 'name: ours\ncriteria:\n  one_question:\n    ask: Does each message hold at most one question?';

/** A rubric's YAML, typed, pasted or read from a file. */
export function RubricText({ value, onChange }: RubricTextProps): ReactNode {
  return (
    <div className="stack tight">
      <Textarea
        label="A rubric of your own"
        placeholder={EXAMPLE}
        rows={4}
        resize="vertical"
        spellCheck={false}
        styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)', whiteSpace: 'pre' } }}
        value={value}
        onChange={(event) => onChange(event.currentTarget.value)}
      />
      <div>
        <FileButton accept=".yaml,.yml" onChange={(file) => void file?.text().then(onChange)}>
          {(props) => (
            <Button {...props} variant="subtle" size="compact-xs">
              Read it from a YAML file
            </Button>
          )}
        </FileButton>
      </div>
    </div>
  );
}

export interface RubricsDraft {
  bundled: string[];
  own: string;
}

export const NO_RUBRICS: RubricsDraft = { bundled: [], own: '' };

export function readRubrics({ bundled, own }: RubricsDraft): string[] {
  return own.trim() ? [...bundled, own] : bundled;
}

export function RubricFields({
  draft,
  onChange,
}: {
  draft: RubricsDraft;
  onChange: (draft: RubricsDraft) => void;
}): ReactNode {
  const names = useCatalog().data?.rubrics ?? [];
  return (
    <>
      <Checkbox.Group
        label="Rubrics"
        description="Each takes one call of a model judge for each trial."
        value={draft.bundled}
        onChange={(bundled) => onChange({ ...draft, bundled })}
      >
        <Group my={6}>
          {names.map((name) => (
            <Checkbox key={name} value={name} label={name} />
          ))}
        </Group>
      </Checkbox.Group>
      <RubricText value={draft.own} onChange={(own) => onChange({ ...draft, own })} />
    </>
  );
}
