import { Button, Checkbox, Group, Textarea, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { ConfirmButton } from '../shell/confirm-button';
import { findNameFault, type DraftProps, type OwnPrompt } from './run-draft';

const MAX_MODES = 16;
const MAX_CHARACTERS = 100_000;

/** The benchmark's prompt modes, and any number of the user's own, each of which is played as one more mode. */
export function PromptFields({ bundled, draft, change }: DraftProps & { bundled: string[] }): ReactNode {
  const { modes, prompts } = draft;
  const edit = (index: number, changes: Partial<OwnPrompt>): void =>
    change({ prompts: prompts.with(index, { ...prompts[index]!, ...changes }) });
  function add(): void {
    const names = Array.from({ length: MAX_MODES }, (_, index) => `own-${index + 1}`);
    const name = names.find((free) => prompts.every((other) => other.name !== free))!;
    change({ prompts: [...prompts, { name, prompt: '' }] });
  }
  return (
    <div className="stack tight">
      <Checkbox.Group label="Prompt modes" value={modes} onChange={(chosen) => change({ modes: chosen })}>
        <Group mt={6}>
          {bundled.map((mode) => (
            <Checkbox key={mode} value={mode} label={mode} />
          ))}
        </Group>
      </Checkbox.Group>
      {prompts.map(({ name, prompt }, index) => (
        <div key={index} className="stack tight ruled" style={{ marginTop: '0.5rem' }}>
          <Group align="flex-start" justify="space-between" wrap="nowrap">
            <TextInput
              label={`Name of prompt ${index + 1}`}
              error={findNameFault(draft, index)}
              value={name}
              onChange={(event) => edit(index, { name: event.currentTarget.value })}
            />
            <ConfirmButton
              variant="subtle"
              asks={prompt.trim() !== ''}
              warning="Its text will be lost."
              confirm="Remove the prompt"
              onConfirm={() => change({ prompts: prompts.toSpliced(index, 1) })}
            >
              Remove
            </ConfirmButton>
          </Group>
          <Textarea
            label={`Text of prompt ${index + 1}`}
            rows={4}
            resize="vertical"
            maxLength={MAX_CHARACTERS}
            value={prompt}
            onChange={(event) => edit(index, { prompt: event.currentTarget.value })}
          />
        </div>
      ))}
      <div>
        <Button variant="subtle" size="compact-xs" disabled={modes.length + prompts.length >= MAX_MODES} onClick={add}>
          Add a prompt of your own
        </Button>
      </div>
    </div>
  );
}
