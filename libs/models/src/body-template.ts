import { fill } from '@tutorgauge/domain';

export const BODY_PLACES = ['messages', 'instructions', 'context', 'trial_id', 'last_message', 'prompt'] as const;
export type BodyValues = Record<(typeof BODY_PLACES)[number], unknown>;

const isPlace = (name: string): name is keyof BodyValues => BODY_PLACES.some((place) => place === name);
const tighten = (text: string): string => text.replace(/\{\{ *(\w+) *\}\}/g, '{{$1}}');

/**
 * Finds placeholders that are misspelt or unquoted. YAML reads an unquoted one as a mapping with the key `{ name }`.
 */
export function unknownPlaces(template: unknown): string[] {
  const places = tighten(JSON.stringify(template ?? null)).matchAll(/\{\{(\w+)\}\}|"\{ \w+ \}"(?=:)/g);
  return [...places].filter(([, name = '']) => !isPlace(name)).map(([place]) => place);
}

/**
 * Fills in the placeholders. A string that is only a placeholder takes the value with its JSON type. Within a longer
 * string, a list is written as JSON.
 */
export function fillBody(template: unknown, values: BodyValues): unknown {
  if (Array.isArray(template)) return template.map((item) => fillBody(item, values));
  if (typeof template === 'object' && template !== null) {
    return Object.fromEntries(Object.entries(template).map(([key, item]) => [key, fillBody(item, values)]));
  }
  if (typeof template !== 'string' || !template.includes('{{')) return template;
  const text = tighten(template);
  const whole = /^\{\{(\w+)\}\}$/.exec(text)?.[1] ?? '';
  if (isPlace(whole)) return values[whole];
  const asText = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));
  return fill(text, Object.fromEntries(BODY_PLACES.map((name) => [name, asText(values[name])])));
}
