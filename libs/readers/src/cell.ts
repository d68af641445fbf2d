const TRUTHS = new Map([
  ...'1 true t yes y right correct ✓ ✔ wahr vrai verdadero 对 是 正确'.split(' ').map((word) => [word, true] as const),
  ...'0 false f no n wrong incorrect ✗ ✘ falsch faux falso 错 否 错误'.split(' ').map((word) => [word, false] as const),
]);

/** What a cell such as `Yes`, `wrong` or `1.0` says, or undefined if it says neither. */
export function parseBoolean(text: string | undefined): boolean | undefined {
  if (text === undefined) return undefined;
  return TRUTHS.get(text) ?? TRUTHS.get(String(parseInteger(text) ?? text.trim().toLowerCase().replace(/\.$/, '')));
}

/** Takes `3`, `3.0` and `3,00`. `3.000` and `3,000` may mean three or three thousand, so they give undefined. */
export function parseInteger(text: string | undefined): number | undefined {
  const digits = /^([+-]?\d{1,15})(?:[.,](?:0{1,2}|0{4,}))?$/.exec(text?.normalize('NFKC').trim() ?? '')?.[1];
  return digits === undefined ? undefined : Number(digits);
}
