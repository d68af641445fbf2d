/** Gives a function that lists the words one slip from a spelling. Writers rarely get the first letter wrong. */
export function slipFinder(words: Iterable<string>): (spelling: string) => string[] {
  const shelves = new Map<string, string[]>();
  for (const word of words) {
    const shelf = word.charAt(0) + word.length;
    if (!shelves.has(shelf)) shelves.set(shelf, []);
    shelves.get(shelf)?.push(word);
  }
  return (spelling) => {
    const near: string[] = [];
    for (let length = spelling.length - 1; length <= spelling.length + 1; length++)
      for (const word of shelves.get(spelling.charAt(0) + length) ?? [])
        if (oneSlipApart(word, spelling)) near.push(word);
    return near;
  };
}

/** One letter added, dropped or changed, or two neighbours swapped. */
function oneSlipApart(a: string, b: string): boolean {
  const shorter = Math.min(a.length, b.length);
  let head = 0;
  while (head < shorter && a[head] === b[head]) head++;
  let tail = 0;
  while (head + tail < shorter && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  const differing = Math.max(a.length, b.length) - head - tail;
  return (
    differing <= 1 || (differing === 2 && a.length === b.length && a[head] === b[head + 1] && a[head + 1] === b[head])
  );
}

/** A slip of the hand seldom turns a last consonant into a vowel, and many names end in one: `olu` is not `old`. */
export function isUnlikelySlip(spelling: string, word: string): boolean {
  return /[aiou]$/.test(spelling) && /[^aeiouywrh]$/.test(word) && spelling.slice(0, -1) === word.slice(0, -1);
}

/** Vowels as nobody writes them when spelling English by ear: `giorgos` is not `gorgeous`. */
export const UNENGLISH_VOWELS = /(?<![tsch])i[oa]|ao|aa|ii|iu|(?<!q)u[oa]|ei$|[^aeiour]ro$/;

/** A word as it is said with no `r` after a vowel, and `f` for `th`: `undastand`, `somefing`. */
export function inAccent(word: string): string {
  return word
    .replace(/er$/, 'a')
    .replace(/(?<=[aeiou])r(?![aeiouy])/g, '')
    .replace(/th/g, 'f');
}

/** Roughly how a word sounds, so that `becos` meets `because`. */
export function toPhoneticKey(word: string): string {
  return word
    .replace(/^kn/, 'n')
    .replace(/^wr/, 'r')
    .replace(/^wh/, 'w')
    .replace(/mn$/, 'm')
    .replace(/ph/g, 'f')
    .replace(/gh|(?<=...)e$/g, '')
    .replace(/[ts]ion/g, 'shon')
    .replace(/c(?=[eiy])|z/g, 's')
    .replace(/ck|c(?!h)|q|kw/g, 'k')
    .replace(/(?<=ns)w|(?<=n)g(?=th)/g, '')
    .replace(/(?<=.)[aeiouy]+/g, 'a')
    .replace(/(.)\1+/g, '$1');
}
