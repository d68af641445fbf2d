import { TextInput } from '@mantine/core';
import type { VarValues } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import type { Catalog } from '../api/lists';

/** The patterns of these models' `vars`, by name. */
export function listVars({ vars }: Catalog, models: string[]): Record<string, string> {
  return Object.fromEntries(models.flatMap((name) => (Object.hasOwn(vars, name) ? Object.entries(vars[name]!) : [])));
}

/** Leaves out what was typed for a model that is no longer chosen. */
export function pickVars(patterns: Record<string, string>, typed: VarValues = {}): VarValues | undefined {
  const entries = Object.entries(typed).filter(([name, value]) => name in patterns && value !== '');
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

interface VarFieldsProps {
  patterns: Record<string, string>;
  values?: VarValues;
  onChange: (values: VarValues) => void;
}

export function VarFields({ patterns, values = {}, onChange }: VarFieldsProps): ReactNode {
  return Object.entries(patterns).map(([name, pattern]) => (
    <TextInput
      key={name}
      label={name}
      description={`Must match ${pattern}`}
      value={values[name] ?? ''}
      onChange={(event) => onChange({ ...values, [name]: event.currentTarget.value.trim() })}
    />
  ));
}
