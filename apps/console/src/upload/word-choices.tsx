import { Button, Textarea } from '@mantine/core';
import type { WordChoices } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { Card } from '../shell/page';

type Choice = keyof WordChoices;

/** The choices as they are being edited, which the preview may not show yet. */
export interface Choosing {
  words: WordChoices;
  onChange: (words: WordChoices) => void;
}

const CHOICES = ['keep', 'replace'] as const;
const TITLES: Record<Choice, string> = { keep: 'Always keep', replace: 'Always replace' };

const isSame = (a: string, b: string): boolean => a.trim().localeCompare(b.trim(), 'en', { sensitivity: 'base' }) === 0;

/** Without the empty lines that typing leaves. */
export function tidyChoices(words: WordChoices): WordChoices {
  const tidy = (lines: string[] = []): string[] => lines.map((line) => line.trim()).filter(Boolean);
  return { keep: tidy(words.keep), replace: tidy(words.replace) };
}

export function findChoice(words: WordChoices, word: string): Choice | undefined {
  return CHOICES.findLast((choice) => words[choice]?.some((other) => isSame(other, word)));
}

/** Takes back a choice that was made on the word, or else chooses the opposite of what the rules do to it. */
export function overrule({ words, onChange }: Choosing, word: string, replaced: boolean): void {
  const choice = findChoice(words, word) ? undefined : replaced ? 'keep' : 'replace';
  const edit = (list: Choice): string[] => [
    ...(tidyChoices(words)[list] ?? []).filter((other) => !isSame(other, word)),
    ...(list === choice ? [word] : []),
  ];
  onChange({ keep: edit('keep'), replace: edit('replace') });
}

interface WordChoicesCardProps extends Choosing {
  outdated: boolean;
  onApply: () => void;
  applying: boolean;
}

export function WordChoicesCard({ words, onChange, outdated, onApply, applying }: WordChoicesCardProps): ReactNode {
  return (
    <Card title="Your choices" about="One word or phrase a line. They hold in every transcript of this upload.">
      {CHOICES.map((choice) => (
        <Textarea
          key={choice}
          label={TITLES[choice]}
          rows={3}
          resize="vertical"
          spellCheck={false}
          disabled={applying}
          value={words[choice]?.join('\n') ?? ''}
          onChange={(event) => onChange({ ...words, [choice]: event.currentTarget.value.split('\n') })}
        />
      ))}
      {outdated && (
        <Button loading={applying} onClick={onApply}>
          Apply my choices
        </Button>
      )}
    </Card>
  );
}
