import type { Miss } from '@tutorgauge/domain';

export interface Highlight {
  start: number;
  end: number;
  /** What the passage is evidence of. */
  kind: string;
}

const PLAIN: Record<string, string> = { '‘': "'", '’': "'", '“': '"', '”': '"', '‹': '<' };

/** A judge may quote with other spacing, case or quotation marks. One code unit stays one, so that places carry over. */
function fold(text: string): { folded: string; places: number[] } {
  const places: number[] = [];
  let folded = '';
  for (let place = 0; place < text.length; place++) {
    const character = text.charAt(place);
    if (/\s/.test(character)) continue;
    folded += PLAIN[character] ?? character.toLowerCase().charAt(0);
    places.push(place);
  }
  return { folded, places };
}

/** For each text, where the quotations stand in it. A quotation may run from one text into the next. */
export function highlightsIn(texts: string[], quotations: Record<string, string[]>): Highlight[][] {
  const parts = texts.map(fold);
  const whole = parts.map(({ folded }) => folded).join('');
  const found = Object.entries(quotations).flatMap(([kind, quoted]) =>
    quoted.flatMap((quotation) => {
      const { folded } = fold(quotation);
      const from = whole.indexOf(folded);
      return from < 0 ? [] : [{ kind, from, to: from + folded.length }];
    }),
  );
  let passed = 0;
  return parts.map(({ places }) => {
    const offset = passed;
    passed += places.length;
    return found.flatMap(({ kind, from, to }) => {
      const [first, last] = [Math.max(from - offset, 0), Math.min(to - offset, places.length) - 1];
      return first > last ? [] : [{ kind, start: places[first]!, end: places[last]! + 1 }];
    });
  });
}

/** Where these misses' quotations stand in one of the tutor's messages. */
export function highlightMisses(text: string, misses: Miss[]): Highlight[] {
  return highlightsIn([text], { miss: misses.flatMap(({ quotation }) => quotation ?? []) })[0]!;
}
