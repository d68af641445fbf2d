export type Fields = Record<string, unknown>;

export const isObject = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const splitPath = (path: string): string[] => path.replace(/^\$(?=[.[])/, '').match(/[^.[\]]+/g) ?? [];

/** Follows `data.text`, `choices.0.text` or `$.choices[0].text`. An index below zero counts from the end. */
export function valueAt(json: unknown, path: string): unknown {
  return splitPath(path).reduce((value, step): unknown => {
    if (Array.isArray(value)) return /^-?\d+$/.test(step) ? value.at(Number(step)) : undefined;
    return isObject(value) && Object.hasOwn(value, step) ? value[step] : undefined;
  }, json);
}

/** The first of these paths that holds a text. */
export function textAt(json: unknown, ...paths: string[]): string | undefined {
  return paths.map((path) => valueAt(json, path)).find((value) => typeof value === 'string');
}

export function listAt(json: unknown, path: string): unknown[] {
  return [valueAt(json, path) ?? []].flat();
}

/** Whether a field says anything. `false`, `0`, `""`, `[]` and `{}` do not. */
export function isFilled(value: unknown): boolean {
  return typeof value === 'object' && value !== null ? Object.values(value).some(Boolean) : Boolean(value);
}
