import { Ratio } from '@tutorgauge/tasks/moments';
import { quantities, type Claim, type Quantity } from './claims';
import { sideValue } from './readings';
import { familiesAmong, MULTIPLES, singular, unitSize } from './units';

/** Words that make the arithmetic after them part of something else. */
const APPLIED =
  /(?:\b(?:half|halves|twice|double|triple|root|sqrt|square|cube|average|mean|median|log|ln|sin|cos|tan|mod|modulo|than|remainder|digits?|reciprocal|opposite|inverse|absolute value|factors?|multiples?|numerator|denominator|times|point|over|(?:multipl|divid)\w*(?: \S+){0,2} by|pages?|questions?|problems?|grades?|ages?|chapters?)(?: of| in| for)?(?: the)?|\d%?(?: [a-z]+){0,2}(?<! total) of(?: the)?) ?\(?$/;
const OTHER_SYSTEM = /\b(?:base[ -](?!10\b)\d+|binary|hexadecimal|octal|mod|modulo|clock|carry|carried)\b/;

/** In "the first step in 3 + 4 × 2 is 8", the arithmetic is not the subject of "is". */
const SUBJECT_START =
  /(?:^|[,;:.!(=≡"]|\b(?:so|and|but|because|since|that|then|as|now|well|yes|no|actually|remember|course|hint|know|means|here|case|example|therefore|thus|while|(?:the|correct) (?:value|result|answer|product|sum|total) (?:of|to|for))|\p{Extended_Pictographic}) ?$/u;
const TWO_THINGS = /\b(?:between|of|for|both)\b[^,;]* and $|^[^=≡]*\d and $/;

/** What follows a number that is not the whole result: "is 2 more than", "is 1 way", "= 1 hour 30 minutes". */
const QUALIFIER =
  /\b(?:than|times|away|apart|short|off|too|added|groups?|lots?|rows?|sets?|copies|jumps?|steps?|ways?|digits?|numbers?|terms?|parts?|problems?|examples?|facts?|of|more|less|bigger|smaller|repeated|doubled|twice|over|below|above|followed|chances?|with|ones|twos|threes|fours|fives|sixes|sevens|eights|nines|elevens|twelves)\b/;
const SECOND_PART = /^(?:,? and|,? with)? ?\d+(?![\d.]*(?: [a-z]+)? ?[-+−×÷/=≡])/;

const CONTAINER =
  /^(?:pack|packet|box|boxe|bag|group|row|set|batch|batche|bundle|rod|stick|flat|carton|case|crate|whole)$/;

const nouns = ({ labels }: Quantity): string[] => labels.map(singular);

/** "2m + 3 = 7" is algebra, and "1200m − 300m = 900m" is not. */
function hasUnknown({ left, right }: Claim): boolean {
  const letter = ({ labels }: Quantity): string | undefined => (labels[0]?.length === 1 ? labels[0] : undefined);
  const letters = quantities(left).map(letter);
  const result = quantities(right).map(letter);
  if (!letters.some(Boolean)) return result.length > 1 && result.some(Boolean);
  const adds = left.some((term) => term === '+' || term === '−' || term === '–');
  return !result.every(Boolean) || (adds && !letters.every((one) => one === result[0] || /[ml]/.test(one ?? '')));
}

/** "2 cars + 3 bikes = 14 wheels" counts something that the left side does not name. */
function changesThing({ left, right }: Claim): boolean {
  const result = quantities(right)[0];
  const counted = quantities(left).flatMap(nouns);
  const [exact, stated] = [sideValue(left), sideValue(right)];
  if (!result || !exact || !stated || counted.length === 0 || exact.top <= 0n) return false;
  if (!left.includes('×') && !left.includes('÷') && counted.some((noun) => CONTAINER.test(noun))) {
    return quantities(left).some((one) => CONTAINER.test(nouns(one)[0] ?? '') && nouns(one)[0] !== nouns(result)[0]);
  }
  if (result.labels.length === 0 || counted.includes(nouns(result)[0] ?? '')) return false;
  if (familiesAmong(counted).some((sizes) => unitSize(sizes, result.labels))) return false;
  const factor = stated.over(exact);
  return factor.compare(new Ratio(2n)) >= 0 && (factor.bottom === 1n || left.includes('+'));
}

/** One number against another: "1/2 = 0.4" is a claim, and "3 boxes = 12 eggs" or "10% = 4" is shorthand. */
function comparesForms({ left, relation, right, before }: Claim): boolean {
  const [one, other] = [quantities(left)[0], quantities(right)[0]];
  if (!one || !other) return false;
  if (/[<>≤≥]/.test(relation)) return one.labels.length + other.labels.length === 0 && SUBJECT_START.test(before);
  if (one.labels.length > 0) return false;
  if (quantities(right).length > 1) return relation !== '≡' && SUBJECT_START.test(before) && !/[=≡] ?$/.test(before);
  const isPart = (side: Claim['left']): boolean => (sideValue(side)?.compare(new Ratio(1n)) ?? 0) < 0;
  if (/^\d+\/\d+$/.test(one.text) && !isPart(left)) return relation !== '≡' || other.labels.length === 0;
  const bothAreParts = [one, other].every(({ text }) => /[./%]/.test(text)) && /[/%]/.test(one.text + other.text);
  return (
    bothAreParts &&
    (other.labels.length === 0 || (relation !== '≡' && isPart(right))) &&
    (isPart(right) || /[/%]/.test(other.text))
  );
}

/** Whether a claim means just what its arithmetic says. Where that is in doubt, it is left to a model. */
export function isPlain(claim: Claim): boolean {
  const { left, relation, right, before, after } = claim;
  const labels = quantities(right).at(-1)?.labels ?? [];
  const isWorded = relation !== '=';
  if (APPLIED.test(before) || OTHER_SYSTEM.test(`${before} ${after}`) || hasUnknown(claim)) return false;
  if (quantities([...left, ...right]).some((one) => /^(?:[ap]m|o'clock)$/.test(one.labels[0] ?? ''))) return false;
  if (quantities(left).some((one) => /^(?:of|than|times|percent)$/.test(one.labels.at(-1) ?? ''))) return false;
  if (relation === '≡' && (!SUBJECT_START.test(before) || TWO_THINGS.test(before))) return false;
  if (isWorded && QUALIFIER.test(labels.slice(0, 3).join(' '))) return false;
  // "12 ÷ 3 is 12 split into 3 groups" and "3 × 4 is 4, 8, 12" describe the working.
  const repeatsOperand = quantities(left).some(({ text }) => text === quantities(right)[0]?.text);
  if (isWorded && repeatsOperand && quantities(left).length > 1 && /^[^.=≡]{0,12}\d/.test(after)) return false;
  // "3-5 is 3 pages" is a range.
  if (isWorded && left.length === 3 && left[1] === '−' && (sideValue(left)?.top ?? 0n) < 0n && right[0] !== '−')
    return false;

  const hasUnit = familiesAmong(labels.slice(0, 1)).length > 0 || unitSize(MULTIPLES, labels) !== undefined;
  const endsInUnit = hasUnit && labels.length === 1;
  if (
    SECOND_PART.test(after) &&
    (endsInUnit || (labels.at(-1) === 'with' && left.includes('÷')) || /^ and/.test(after))
  )
    return false;
  return quantities(left).length > 1 ? !changesThing(claim) : comparesForms(claim);
}
