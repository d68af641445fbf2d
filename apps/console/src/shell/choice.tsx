import { NativeSelect } from '@mantine/core';
import type { ReactNode } from 'react';

interface ChoiceProps {
  label: string;
  options: { value: string; label: string }[];
  /** The title of an option that chooses nothing. */
  any?: string;
  value: string | number | undefined;
  onChange: (value: string) => void;
}

/** A small select that sets part of a view's address. */
export function Choice({ label, options, any, value, onChange }: ChoiceProps): ReactNode {
  return (
    <NativeSelect
      size="xs"
      className="choice"
      label={label}
      data={any ? [{ value: '', label: any }, ...options] : options}
      value={value ?? ''}
      onChange={(event) => onChange(event.currentTarget.value)}
    />
  );
}
