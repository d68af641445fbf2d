/** A letter of a script with no capitals: Chinese, Japanese, Korean, Thai, Arabic, Hebrew, Devanagari and others. */
export const CASELESS = String.raw`(?:(?!\p{sc=Latin})[\p{Lo}ー々ๆ])`;
export const CASELESS_RUN = String.raw`${CASELESS}(?:${CASELESS}|\p{M}){0,4095}`;

const ANY_CASELESS = new RegExp(CASELESS, 'u');
const RUN_OR_MARK = new RegExp(`${CASELESS_RUN}|[、。，！？；：（）「」]`, 'gu');

/** Whether the text has only Latin letters and common marks. Patterns over all of Unicode are slow to compile and run. */
export function isPlain(text: string): boolean {
  return !/[^ -~\s£×÷‘’“”–—…]/.test(text);
}

export function hasCaseless(text: string): boolean {
  return !isPlain(text) && ANY_CASELESS.test(text);
}

/**
 * The text with `"` for each caseless letter, so that a link or an address ends where a clause with no spaces goes on.
 * Letters that touch an `@`, or follow the `/` or `=` of a link, are part of the detail and stay.
 */
export function withoutCaseless(text: string): string {
  if (isPlain(text)) return text;
  return text.replace(RUN_OR_MARK, (run, at: number) =>
    hasCaseless(run) && (/[@/=]/.test(text.charAt(at - 1)) || text[at + run.length] === '@')
      ? run
      : '"'.repeat(run.length),
  );
}
