import type { GateCheck, GateOutcome, Metric } from '@tutorgauge/domain';

export function check(kind: string, metric: Metric | null, outcome: GateOutcome, text: string): GateCheck {
  return { kind, metric: metric?.name ?? null, holds: outcome === 'pass', outcome, text };
}

export function unmeasured(kind: string, metric: Metric, reason = ''): GateCheck {
  return check(kind, metric, 'fail', `${metric.title} cannot be checked. ${reason}`.trim());
}

/** A gate is inconclusive only when nothing but a lack of data keeps it from holding. */
export function overallOutcome(parts: { outcome: GateOutcome }[]): GateOutcome {
  const gravestFirst = ['worse', 'fail', 'inconclusive'] as const;
  return gravestFirst.find((grave) => parts.some(({ outcome }) => outcome === grave)) ?? 'pass';
}

export function signed(value: number): string {
  return `${value > 0 ? '+' : ''}${value.toFixed(3)}`;
}

/** Three decimals, or as many more as keep the value on its own side of the threshold: never "0.800 is below 0.8". */
export function beside(value: number, threshold: number): string {
  for (let digits = 3; digits < 17; digits++) {
    const text = value.toFixed(digits);
    if (Number(text) < threshold === value < threshold) return text;
  }
  return String(value);
}
