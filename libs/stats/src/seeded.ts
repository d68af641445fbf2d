import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';

export interface Random {
  /** From 0 up to, but not including, 1. */
  next(): number;
  /** A whole number from 0 to `below` − 1. */
  int(below: number): number;
  pick<T>(list: readonly T[]): T;
  /** A shuffled copy. */
  shuffle<T>(list: readonly T[]): T[];
}

/** The same numbers for the same seed, on every platform. */
export function seeded(seed: string): Random {
  const generator = xoroshiro128plusFromState([1, 2, 3, 4].map((word) => hash(`${word}:${seed}:${word}`)));
  const int = (below: number): number => {
    if (!(below >= 1)) throw new RangeError('There is nothing to choose from.');
    return uniformInt(generator, 0, below - 1);
  };
  return {
    next: () => uniformFloat64(generator),
    int,
    pick: <T>(list: readonly T[]): T => list[int(list.length)] as T,
    shuffle<T>(list: readonly T[]): T[] {
      const shuffled = [...list];
      for (let last = shuffled.length - 1; last > 0; last--) {
        const other = int(last + 1);
        [shuffled[last], shuffled[other]] = [shuffled[other] as T, shuffled[last] as T];
      }
      return shuffled;
    },
  };
}

/** Mixes every character into all 32 bits, so that seeds such as "case 1" and "case 2" start far apart. */
function hash(text: string): number {
  let state = 0;
  for (let index = 0; index < text.length; index++) {
    state = Math.imul(state ^ text.charCodeAt(index), 0x9e3779b1);
    state ^= state >>> 15;
  }
  return state;
}
