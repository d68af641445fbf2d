import { useSearchParams } from 'react-router';

export type Changes = Record<string, string | number | null | undefined>;

/** A query string, with its `?`. Empty values are left out. */
export function toQueryString(values: Changes): string {
  const entries = Object.entries(values).flatMap(([name, value]) =>
    value == null || value === '' ? [] : [[name, String(value)] satisfies [string, string]],
  );
  return entries.length > 0 ? `?${new URLSearchParams(entries).toString()}` : '';
}

/** The view's state, which is kept in its address so that it can be shared. */
export function useAddress(): [Partial<Record<string, string>>, (changes: Changes) => void] {
  const [params, setParams] = useSearchParams();
  const values = Object.fromEntries(params);
  // Rendered at once, or a second change that follows quickly would start from the old values.
  const options = { preventScrollReset: true, flushSync: true };
  return [values, (changes) => setParams(toQueryString({ ...values, ...changes }), options)];
}

/** `NAME@VERSION`. */
export function formatVersion({ name, version }: { name: string; version: number }): string {
  return `${name}@${version}`;
}

export function datasetPath(dataset: { name: string; version: number }): string {
  return `/datasets/${encodeURIComponent(dataset.name)}@${dataset.version}`;
}
