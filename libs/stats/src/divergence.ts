/** Kullback-Leibler divergence of `p` from `q`, in nats as upstream gives it. Weights are scaled to sum to 1. */
export function klDivergence(p: readonly number[], q: readonly number[]): number {
  return shares(p, q).reduce((sum, [x, y]) => sum + term(x, y), 0);
}

/** Jensen-Shannon divergence in bits, from 0 to 1: the square of SciPy's distance. Weights are scaled to sum to 1. */
export function jensenShannon(p: readonly number[], q: readonly number[]): number {
  const nats = shares(p, q).reduce((sum, [x, y]) => sum + term(x, (x + y) / 2) + term(y, (x + y) / 2), 0) / 2;
  return Math.max(0, nats / Math.LN2);
}

function term(x: number, y: number): number {
  return x > 0 ? x * Math.log(x / y) : 0;
}

function shares(p: readonly number[], q: readonly number[]): [number, number][] {
  if (p.length !== q.length) throw new RangeError(`Distributions differ in length: ${p.length} and ${q.length}.`);
  const total = (weights: readonly number[]): number => weights.reduce((sum, weight) => sum + weight, 0);
  const [pTotal, qTotal] = [total(p), total(q)];
  if (!(pTotal > 0 && qTotal > 0)) throw new RangeError('A distribution needs some weight above zero.');
  return p.map((weight, index) => [weight / pTotal, (q[index] ?? 0) / qTotal]);
}
