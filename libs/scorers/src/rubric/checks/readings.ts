import { evaluate, Ratio } from '@tutorgauge/tasks/moments';
import { quantities, type Claim, type Quantity, type Side } from './claims';
import { familiesAmong, MULTIPLES, unitSize, type Sizes } from './units';

const [ZERO, ONE, TWO, HUNDRED] = [0n, 1n, 2n, 100n].map((value) => new Ratio(value)) as [Ratio, Ratio, Ratio, Ratio];

const isPercent = ({ text }: Quantity): boolean => text.endsWith('%');
const asWritten = (quantity: Quantity): Ratio => (isPercent(quantity) ? quantity.value.over(HUNDRED) : quantity.value);

export function sideValue(side: Side, read = asWritten): Ratio | undefined {
  return evaluate(side.map((term) => (typeof term === 'string' ? term.replace('–', '−') : read(term))));
}

const inUnits =
  (sizes: Sizes) =>
  (quantity: Quantity): Ratio =>
    asWritten(quantity).times(unitSize(sizes, quantity.labels) ?? ONE);

/** What the left side may come to, in the terms of the right side as it is written. */
function* leftValues({ left, relation, right }: Claim): Generator<Ratio | undefined> {
  const value = sideValue(left);
  yield value;

  const [first, result] = [quantities(left)[0], quantities(right)[0]];
  if (!first || !result) return;
  // "100 − 50 = 50%" and "5/20 × 100 = 25%" leave the sign for the end; "$80 − 25%" takes a share of the 80.
  if (isPercent(result) && left.length > 1) yield sideValue(left, (quantity) => quantity.value)?.over(HUNDRED);
  const last = left.at(-1);
  if (typeof last === 'object' && isPercent(last) && left.length === 3) yield sideValue([...left, '×', first]);
  if (typeof last === 'object' && isPercent(last) && left.length > 1 && !isPercent(result)) {
    if (quantities(left).every(isPercent)) yield value?.times(HUNDRED);
  }

  // Speech has no brackets, and what looks like a minus sign may be a dash.
  const isSpoken = relation === '≡';
  for (const [at, term] of left.entries()) {
    if (isSpoken && (term === '×' || term === '÷'))
      yield sideValue(['(', ...left.slice(0, at), ')', ...left.slice(at)]);
    if (term === '–' && left.length - at > 3) yield sideValue(left.slice(at + 1));
  }

  const labels = quantities([...left, ...right]).flatMap((quantity) => quantity.labels);
  yield sideValue(left, inUnits(MULTIPLES))?.over(unitSize(MULTIPLES, result.labels) ?? ONE);
  for (const sizes of familiesAmong(labels)) {
    const named = quantities(left).flatMap((quantity) =>
      quantity.labels.flatMap((label) => unitSize(sizes, [label]) ?? []),
    );
    const target = unitSize(sizes, result.labels);
    for (const to of target ? [target] : named) {
      yield sideValue(left, inUnits(sizes))?.over(to);
      for (const from of named.length > 0 ? named : sizes.values()) yield value?.times(from).over(to);
    }
  }
}

const ROUNDING = /\b(?:round(?:s|ed|ing)?|nearest|estimat\w+|approx\w*|roughly)\b/;
const WHOLE_TIMES = /\b(?:remainder|left|leftover|whole|full|complete|extra|remaining)\b/;

/** How far from the exact value a stated one may fairly be. */
function tolerance(claim: Claim, exact: Ratio): Ratio {
  const { left, relation, right, before, after } = claim;
  const result = quantities(right)[0];
  if (!result) return ZERO;
  const rest = `${result.labels.join(' ')} ${after}`;
  if (relation === '≈' || ROUNDING.test(before) || ROUNDING.test(rest))
    return exact.abs().over(TWO).plus(ONE.over(TWO));
  if (quantities(right).length > 1 || result.text.includes('/')) return ZERO;

  const places = /\.(\d+)/.exec(result.text)?.[1]?.length ?? 0;
  const step = new Ratio(1n, 10n ** BigInt(places + (isPercent(result) ? 2 : 0)));
  const divides = left.some((term) => term === '÷' || (typeof term === 'object' && term.text.includes('/')));
  const recurs = exact.write().includes('/');
  const isCount = divides && (result.labels.length > 0 || WHOLE_TIMES.test(before) || WHOLE_TIMES.test(rest));
  const isCut =
    places > 0 || isPercent(result) ? recurs || places > 1 || divides : isCount || (recurs && result.text.length > 1);
  return isCut ? step : ZERO;
}

const ORDERS: Record<string, number[]> = { '<': [-1], '>': [1], '≤': [-1, 0], '≥': [0, 1] };

function meets(claim: Claim, exact: Ratio, stated: Ratio): boolean {
  const order = exact.compare(stated);
  const orders = ORDERS[claim.relation];
  if (orders) return orders.includes(order);
  return order === 0 || exact.minus(stated).abs().compare(tolerance(claim, exact)) < 0;
}

const REMAINDER = /^ remainder (\d{1,30})\b/;

/** "17 ÷ 5 = 3 remainder 2" holds if 5 × 3 + 2 is 17. */
function remainderHolds({ left }: Claim, quotient: Ratio, remainder: string): boolean {
  const [first, , second] = left;
  const [dividend, divisor] =
    left.length === 1 && typeof first === 'object'
      ? first.text.split('/').map((part) => (/^\d+$/.test(part) ? Ratio.parse(part) : undefined))
      : [first, second].map((term) => (left.length === 3 && typeof term === 'object' ? term.value : undefined));
  if (!dividend || !divisor) return true;
  return (
    divisor
      .times(quotient)
      .plus(new Ratio(BigInt(remainder)))
      .compare(dividend) === 0
  );
}

/** The left side's value, if no fair reading makes the claim true. */
export function refute(claim: Claim): Ratio | undefined {
  const [exact, stated] = [sideValue(claim.left), sideValue(claim.right)];
  if (!exact || !stated) return undefined;
  const remainder = REMAINDER.exec(claim.after)?.[1];
  if (remainder) return remainderHolds(claim, stated, remainder) ? undefined : exact;

  // A running chain, "3 + 4 = 7 × 2 = 14", states each result and then carries on from it.
  const start = claim.right.slice(0, claim.right[0] === '−' ? 2 : 1);
  const results = [stated, sideValue(claim.right, inUnits(MULTIPLES)), sideValue(start)];
  for (const value of leftValues(claim)) {
    if (value && results.some((result) => result && meets(claim, value, result))) return undefined;
  }
  return exact;
}
