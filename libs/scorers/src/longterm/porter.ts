// Porter's 1980 stemmer, in the variant that NLTK runs by default and `rouge_score` therefore uses. The stemmers on
// npm follow Porter's own variant, which differs on everyday words such as "days", "using" and "tries".

const IRREGULAR = new Map(
  Object.entries({
    skies: 'sky',
    dying: 'die',
    lying: 'lie',
    tying: 'tie',
    news: 'news',
    innings: 'inning',
    inning: 'inning',
    outings: 'outing',
    outing: 'outing',
    cannings: 'canning',
    canning: 'canning',
    howe: 'howe',
    proceed: 'proceed',
    exceed: 'exceed',
    succeed: 'succeed',
  }),
);

/** `c` for each consonant and `v` for each vowel. A `y` after a consonant is a vowel. */
function shape(word: string): string {
  let last = 'v';
  return Array.from(word, (letter) => {
    last = 'aeiou'.includes(letter) || (letter === 'y' && last === 'c') ? 'v' : 'c';
    return last;
  }).join('');
}

const measure = (word: string): number => shape(word).split('vc').length - 1;

const endsShort = (word: string): boolean =>
  shape(word) === 'vc' || (shape(word).endsWith('cvc') && !/[wxy]$/.test(word));

/** From `suffix>replacement` pairs. The first suffix that fits is the only one tried. */
function suffixStep(pairs: string, minMeasure: number): (word: string) => string {
  const rules = pairs.split(' ').map((pair) => pair.split('>'));
  return (word) => {
    const [suffix, replacement = ''] = rules.find(([ending = '']) => word.endsWith(ending)) ?? [];
    if (!suffix) return word;
    const root = word.slice(0, -suffix.length);
    if (suffix === 'ion' && !/[st]$/.test(root)) return word;
    return measure(suffix === 'logi' ? `${root}l` : root) >= minMeasure ? root + replacement : word;
  };
}

function plural(word: string): string {
  if (word.length === 4 && word.endsWith('ies')) return word.slice(0, -1);
  if (/(ss|i)es$/.test(word)) return word.slice(0, -2);
  return /[^s]s$/.test(word) ? word.slice(0, -1) : word;
}

function participle(word: string): string {
  if (word.endsWith('ied')) return word.slice(0, word.length === 4 ? -1 : -2);
  if (word.endsWith('eed')) return measure(word.slice(0, -3)) ? word.slice(0, -1) : word;
  const root = word.replace(/(ed|ing)$/, '');
  if (root === word || !shape(root).includes('v')) return word;
  if (/(at|bl|iz)$/.test(root)) return `${root}e`;
  if (/(.)\1$/.test(root) && shape(root).endsWith('c')) return /[lsz]$/.test(root) ? root : root.slice(0, -1);
  return measure(root) === 1 && endsShort(root) ? `${root}e` : root;
}

function finalY(word: string): string {
  const root = word.slice(0, -1);
  return word.endsWith('y') && root.length > 1 && shape(root).endsWith('c') ? `${root}i` : word;
}

function finalE(word: string): string {
  const root = word.slice(0, -1);
  return word.endsWith('e') && measure(root) > (endsShort(root) ? 1 : 0) ? root : word;
}

const STEPS = [
  plural,
  participle,
  finalY,
  suffixStep('alli>al', 1),
  suffixStep(
    'ational>ate tional>tion enci>ence anci>ance izer>ize bli>ble entli>ent eli>e ousli>ous ization>ize ation>ate ' +
      'ator>ate alism>al iveness>ive fulness>ful ousness>ous aliti>al iviti>ive biliti>ble fulli>ful logi>log',
    1,
  ),
  suffixStep('icate>ic ative alize>al iciti>ic ical>ic ful ness', 1),
  suffixStep('al ance ence er ic able ible ant ement ment ent ion ou ism ate iti ous ive ize', 2),
  finalE,
  (word: string): string => (word.endsWith('ll') && measure(word.slice(0, -1)) > 1 ? word.slice(0, -1) : word),
];

/** For a lower-case word of four letters or more. */
export function stem(word: string): string {
  return IRREGULAR.get(word) ?? STEPS.reduce((rest, step) => step(rest), word);
}
