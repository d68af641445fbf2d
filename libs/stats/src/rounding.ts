/** Rounds to `digits` decimals (0 or more) as Python does: by the exact binary value, with true ties to even. */
export function roundHalfEven(value: number, digits = 0): number {
  // The only ties that a binary fraction can hold are odd multiples of 2^-(digits + 1).
  const isTie = Math.abs(value * 2 ** (digits + 1)) % 2 === 1;
  if (!isTie) return Number(value.toFixed(digits));
  return (2 * Math.round((value * 10 ** digits) / 2)) / 10 ** digits;
}

/** An element of `values`, by upstream's sorted indices: floor(n / 2) and round(0.95 n) − 1. Null when empty. */
export function percentile(values: readonly number[], percent: 50 | 95): number | null {
  const index = percent === 50 ? Math.floor(values.length / 2) : roundHalfEven(0.95 * values.length) - 1;
  return values.toSorted((x, y) => x - y)[index] ?? null;
}
