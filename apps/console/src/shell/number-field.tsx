import { TextInput, type TextInputProps } from '@mantine/core';
import { useUncontrolled } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { readNumber, type NumberRule } from '../text/numbers';

interface NumberFieldProps extends Omit<TextInputProps, 'value' | 'defaultValue' | 'onChange'> {
  rule?: NumberRule;
  value?: string;
  defaultValue?: string;
  onChange?: (typed: string) => void;
}

/**
 * Keeps every character as it was typed, and says when they are no number: dropping one would make 25 of `2.5`. Read
 * it with `readNumber`. A `form` is not sent while it is wrong.
 */
export function NumberField({ rule, value, defaultValue, onChange, ...field }: NumberFieldProps): ReactNode {
  const [typed, setTyped] = useUncontrolled({ value, defaultValue, finalValue: '', onChange });
  const { fault } = readNumber(typed, rule);
  return (
    <TextInput
      {...field}
      ref={(input) => input?.setCustomValidity(fault ?? '')}
      inputMode={rule?.whole ? 'numeric' : 'text'}
      autoComplete="off"
      error={fault}
      value={typed}
      onChange={(event) => setTyped(event.currentTarget.value)}
    />
  );
}
