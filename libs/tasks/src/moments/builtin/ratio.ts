/** An exact value in lowest terms, so that nothing stated is off by a rounding error. The denominator is positive. */
export class Ratio {
  readonly top: bigint;
  readonly bottom: bigint;

  /** The denominator must not be zero. */
  constructor(top: bigint, bottom = 1n) {
    let [common, rest] = [magnitude(top), magnitude(bottom)];
    while (rest !== 0n) [common, rest] = [rest, common % rest];
    if (bottom < 0n) common = -common;
    this.top = top / common;
    this.bottom = bottom / common;
  }

  /** Reads `12`, `-0.5` or `3/4`. Undefined if it divides by zero. */
  static parse(number: string): Ratio | undefined {
    const [decimal = '', bottom = '1'] = number.split('/');
    const [whole = '', places = ''] = decimal.split('.');
    const divisor = BigInt(bottom) * 10n ** BigInt(places.length);
    return divisor === 0n ? undefined : new Ratio(BigInt(whole + places), divisor);
  }

  plus(other: Ratio): Ratio {
    return new Ratio(this.top * other.bottom + other.top * this.bottom, this.bottom * other.bottom);
  }

  minus(other: Ratio): Ratio {
    return this.plus(new Ratio(-other.top, other.bottom));
  }

  times(other: Ratio): Ratio {
    return new Ratio(this.top * other.top, this.bottom * other.bottom);
  }

  /** The divisor must not be zero. */
  over(other: Ratio): Ratio {
    return new Ratio(this.top * other.bottom, this.bottom * other.top);
  }

  abs(): Ratio {
    return new Ratio(magnitude(this.top), this.bottom);
  }

  /** -1, 0 or 1, as this is less than, equal to or greater than the other. */
  compare(other: Ratio): number {
    return Math.sign(Number(this.top * other.bottom - other.top * this.bottom));
  }

  /** A decimal where a short one is exact, and otherwise a fraction. */
  write(asFraction = false): string {
    const { top, bottom } = this;
    if (bottom === 1n) return String(top);
    const scale = 10n ** BigInt(MOST_PLACES);
    if (asFraction || scale % bottom !== 0n) return `${top}/${bottom}`;
    const size = (magnitude(top) * scale) / bottom;
    const places = String(size % scale).padStart(MOST_PLACES, '0');
    return `${top < 0n ? '-' : ''}${size / scale}.${places.replace(/0+$/, '')}`;
  }
}

const MOST_PLACES = 6;
const magnitude = (value: bigint): bigint => (value < 0n ? -value : value);

/** With these limits no text can make a calculation slow. */
const MOST_TERMS = 120;
const MOST_DIGITS = 100;
const digits = ({ top, bottom }: Ratio): number => Math.max(String(top).length, String(bottom).length);

function power(base: Ratio, exponent: Ratio): Ratio | undefined {
  const times = magnitude(exponent.top);
  if (exponent.bottom !== 1n || times > MOST_DIGITS || digits(base) * Number(times) > 2 * MOST_DIGITS) return undefined;
  if (base.top === 0n && exponent.top <= 0n) return undefined;
  const [top, bottom] = [base.top ** times, base.bottom ** times];
  return exponent.top < 0n ? new Ratio(bottom, top) : new Ratio(top, bottom);
}

const OPERATORS: Record<string, [binding: number, apply: (a: Ratio, b: Ratio) => Ratio | undefined]> = {
  '+': [1, (a, b) => a.plus(b)],
  '−': [1, (a, b) => a.minus(b)],
  '×': [2, (a, b) => a.times(b)],
  '÷': [2, (a, b) => (b.top === 0n ? undefined : a.over(b))],
  '^': [3, power],
};

/** The value of numbers, brackets and `+ − × ÷ ^`. Undefined if they are ill-formed, too large or divide by zero. */
export function evaluate(terms: (Ratio | string | undefined)[]): Ratio | undefined {
  if (terms.length > MOST_TERMS) return undefined;
  let at = 0;

  function operand(): Ratio | undefined {
    const term = terms[at++];
    if (term === '−') return expression(3)?.times(new Ratio(-1n));
    if (term !== '(') return term instanceof Ratio ? term : undefined;
    const inner = expression(1);
    return terms[at++] === ')' ? inner : undefined;
  }

  function expression(weakest: number): Ratio | undefined {
    let value = operand();
    while (value && digits(value) <= MOST_DIGITS) {
      const term = terms[at];
      const [binding = 0, apply] = (typeof term === 'string' && OPERATORS[term]) || [];
      if (!apply || binding < weakest) return value;
      at += 1;
      const right = expression(term === '^' ? binding : binding + 1);
      value = right && apply(value, right);
    }
    return undefined;
  }

  const value = expression(1);
  return at === terms.length ? value : undefined;
}
