const SMALL = (
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen ' +
  'seventeen eighteen nineteen'
).split(' ');
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const DENOMINATORS = 'half third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth'.split(' ');

const BELOW_100 = `(?:(?:${TENS.join('|')})(?:[ -](?:${SMALL.slice(1, 10).join('|')}))?|${SMALL.join('|')})\\b`;
const BELOW_1000 = `${BELOW_100}(?: hundred\\b(?: (?:and )?${BELOW_100})?)?`;
const CARDINAL = new RegExp(`\\b${BELOW_1000}(?: thousand\\b(?: (?:and )?${BELOW_1000})?)?`, 'g');
const FRACTION = new RegExp(`\\b(\\d+)[ -](halves|quarter|${DENOMINATORS.join('|')})s?\\b(?![ -]grade)`, 'g');

/** "This one" and "one more" count nothing. */
const BEFORE_PRONOUN = /\b(?:this|that|which|another|next|last|first|each|new|other|harder|tricky|similar|try) $/;
const AFTER_PRONOUN = /^ (?:more|of|way|thing|step|last|by one|at a time|(?:small|little|quick)\b)/;

function cardinalValue(words: string): number {
  let value = 0;
  for (const word of words.split(/[ -]/)) {
    if (word === 'thousand') value *= 1000;
    else if (word === 'hundred') value += (value % 1000) * 99;
    else if (TENS.includes(word)) value += (TENS.indexOf(word) + 2) * 10;
    else if (word !== 'and') value += SMALL.indexOf(word);
  }
  return value;
}

function denominatorValue(word: string): number {
  if (word === 'halves') return 2;
  return word === 'quarter' ? 4 : DENOMINATORS.indexOf(word) + 2;
}

/** Writes the spoken numbers of lower-case text as digits: "eighty-one" as 81 and "two fifths" as 2/5. */
export function withDigits(text: string): string {
  return text
    .replace(CARDINAL, (words, at: number) => {
      const isPronoun =
        words === 'one' && (BEFORE_PRONOUN.test(text.slice(0, at)) || AFTER_PRONOUN.test(text.slice(at + 3)));
      return isPronoun ? words : String(cardinalValue(words));
    })
    .replace(FRACTION, (_, top: string, bottom: string) => `${top}/${denominatorValue(bottom)}`);
}
