export interface Formula {
  start: number;
  end: number;
  tex: string;
  /** Set apart, because it has its lines to itself. */
  display: boolean;
}

/** Past these, a text is shown as it was typed. */
const MAX_FORMULAS = 300;
const MAX_TEX_LENGTH = 2000;

// No body can run past the next delimiter of its kind, so the search takes linear time.
const CANDIDATE =
  /\\\$|\$\$((?:\\[^]|[^$\\])+)\$\$|\\\[((?:(?!\\[[\]])[^])+)\\\]|\\\(((?:(?!\\[()])[^])+)\\\)|\$((?:\\.|[^$\\\n])+)\$(?!\d)/g;

/** Tells `$2x + 1$` from the stretch between two prices, as in `$5 and $x$` or `$5 or 10$`. */
function isMaths(between: string, before = ''): boolean {
  const hasCommand = /\\[a-z]/i.test(between);
  // A sign straight after a digit ends a price, as in `5$+3$=8$`, unless it starts the fraction or power of that number.
  if (/\d/.test(before)) return /^[\\^]/.test(between);
  if (/^\s|\s$/.test(between)) return hasCommand && /^\s/.test(between) && /\s$/.test(between);
  return hasCommand || !/^[\d.,]/.test(between) || !/\s\p{L}{2,}\s|\p{L}{4}|\p{Lo}/u.test(between);
}

/** The TeX in a text, between `$…$`, `$$…$$`, `\(…\)` or `\[…\]`. */
export function formulasIn(text: string): Formula[] {
  const formulas: Formula[] = [];
  const search = new RegExp(CANDIDATE);
  for (let match = search.exec(text); match && formulas.length < MAX_FORMULAS; match = search.exec(text)) {
    const [, doubled, bracketed, parenthesised, single] = match;
    const tex = doubled ?? bracketed ?? parenthesised ?? single;
    if (tex === undefined || tex.length > MAX_TEX_LENGTH) continue;
    const [start, end] = [match.index, search.lastIndex];
    if (single !== undefined && !isMaths(single, text[start - 1])) {
      // Its closing sign may open a formula.
      search.lastIndex = end - 1;
      continue;
    }
    const alone = (text[start - 1] ?? '\n') === '\n' && (text[end] ?? '\n') === '\n';
    formulas.push({ start, end, tex, display: alone && (doubled ?? bracketed) !== undefined });
  }
  return formulas;
}
