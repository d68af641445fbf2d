const UNKNOWN = '–';

const fixed = (digits: number, signDisplay: 'negative' | 'exceptZero'): Intl.NumberFormat =>
  new Intl.NumberFormat('en', { minimumFractionDigits: digits, maximumFractionDigits: digits, signDisplay });

function figure(format: Intl.NumberFormat): (value: number | null | undefined) => string {
  return (value) => (value == null ? UNKNOWN : format.format(value).replace('-', '−'));
}

export const score = figure(fixed(2, 'negative'));
export const signed = figure(fixed(2, 'exceptZero'));
export const count = figure(new Intl.NumberFormat('en'));
export const percent = figure(new Intl.NumberFormat('en', { style: 'percent' }));

export function interval({ low, high }: { low: number | null; high: number | null }): string {
  return low === null || high === null ? 'no interval' : `${score(low)} to ${score(high)}`;
}

/** A small cost keeps two significant digits, so that it never reads as free. */
export function money(usd: number | null): string {
  if (usd === null) return 'unknown';
  const digits = usd > 0 && usd < 0.1 ? { maximumSignificantDigits: 2 } : {};
  return usd.toLocaleString('en', { style: 'currency', currency: 'USD', ...digits });
}

/** Where some calls have no known cost, what the others cost is the least that was spent. */
export function cost({ cost_usd, known_cost_usd }: { cost_usd: number | null; known_cost_usd: number }): string {
  return cost_usd === null && known_cost_usd > 0 ? `at least ${money(known_cost_usd)}` : money(cost_usd);
}

export function duration(ms: number | null): string {
  if (ms === null) return UNKNOWN;
  return ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
}

export function dateTime(iso: string): string {
  return new Date(iso).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

export function plural(number: number, noun: string): string {
  return `${count(number)} ${noun}${number === 1 ? '' : 's'}`;
}

/** `over_scaffolding` as "Over scaffolding". */
export function words(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll('_', ' ');
}

/** Stored data of any shape as a phrase, such as "temperature 0, reasoning (effort low)". */
export function phrase(value: unknown): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'string' || typeof value === 'number') return String(value);
  if (Array.isArray(value)) return value.map(phrase).join(', ');
  const parts = Object.entries(value ?? {}).flatMap(([name, part]: [string, unknown]) => {
    const text = phrase(part);
    return text ? `${name.replaceAll('_', ' ')} ${typeof part === 'object' ? `(${text})` : text}` : [];
  });
  return parts.join(', ');
}
