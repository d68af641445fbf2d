import { fill } from '@tutorgauge/domain';

/** What a session can be told when it is opened. The last message is not among them, because it is posted next. */
export const OPENING_PLACES = ['history', 'instructions', 'context', 'trial_id'];
export const MESSAGE_PLACES = ['messages', 'last_message', 'prompt', ...OPENING_PLACES, 'session_id'];

export type Values = Record<string, unknown>;

/** Makes `{{ name }}` into `{{name}}`. */
export const tighten = (text: string): string => text.replace(/\{\{ *(\w+) *\}\}/g, '{{$1}}');

/** The names of a template's placeholders. */
export function listPlaces(template: unknown): string[] {
  return [...tighten(JSON.stringify(template ?? null)).matchAll(/\{\{(\w+)\}\}/g)].map(([, name]) => name!);
}

/**
 * Finds placeholders that are misspelt or unquoted. YAML reads an unquoted one as a mapping with the key `{ name }`.
 */
export function unknownPlaces(template: unknown, known: string[]): string[] {
  const places = tighten(JSON.stringify(template ?? null)).matchAll(/\{\{(\w+)\}\}|"\{ \w+ \}"(?=:)/g);
  return [...places].filter(([, name = '']) => !known.includes(name)).map(([place]) => place);
}

/** Fills in a text's placeholders. A list is written as JSON. */
export function fillText(template: string, values: Values, encode = (text: string): string => text): string {
  const used = listPlaces(template).filter((name) => Object.hasOwn(values, name));
  const asText = (value: unknown): string => encode(typeof value === 'string' ? value : JSON.stringify(value));
  return fill(tighten(template), Object.fromEntries(used.map((name) => [name, asText(values[name])])));
}

/** Each value is percent-encoded, so that it stays within its part of the address. */
export const fillAddress = (template: string, values: Values): string => fillText(template, values, encodeURIComponent);

/** No encoding keeps `..` from climbing a path, because `%2e%2e` means the same. */
export const fitsAddress = (value: string): boolean => /[^.]/.test(value) && !/\p{C}/u.test(value);

/** The host and port of an address, which may hold placeholders. */
export const findAuthority = (template: string): string => /^[^/]*\/\/([^/\\?#]*)/.exec(tighten(template))?.[1] ?? '';

/** A string that is only a placeholder takes the value with its JSON type. */
export function fillBody(template: unknown, values: Values): unknown {
  if (Array.isArray(template)) return template.map((item) => fillBody(item, values));
  if (typeof template === 'object' && template !== null) {
    return Object.fromEntries(Object.entries(template).map(([key, item]) => [key, fillBody(item, values)]));
  }
  if (typeof template !== 'string' || !template.includes('{{')) return template;
  const whole = /^\{\{(\w+)\}\}$/.exec(tighten(template))?.[1] ?? '';
  return Object.hasOwn(values, whole) ? values[whole] : fillText(template, values);
}
