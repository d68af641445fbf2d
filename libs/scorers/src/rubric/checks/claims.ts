import { Ratio } from '@tutorgauge/tasks/moments';
import { familiesAmong, singular } from './units';

/** A number as it was written, with the words that follow it. */
export interface Quantity {
  value: Ratio;
  text: string;
  labels: string[];
}

/** One side of a relation: quantities, brackets and operators. A minus sign between spaces is `–`: it may be a dash. */
export type Side = (Quantity | string)[];

export interface Claim {
  left: Side;
  /** One of `= ≡ ≈ < > ≤ ≥`. */
  relation: string;
  right: Side;
  /** The sentence on either side of the claim. */
  before: string;
  after: string;
}

export const quantities = (side: Side): Quantity[] => side.filter((term) => typeof term !== 'string');

const TOKEN =
  /(?<number>\d+(?::\d+)+|\d+(?:[/.,]\d+){2,}(?<!\.\d+\/\d+|\/\d+\.\d+)|\d+,\d+|(?:\d+ )?\d+\/\d+(?![.^]?\d|\^)%?|\d*\.?\d+%?)|(?<word>(?:\/ ?(?=[a-z]{2}|[hslmg]\b))?[a-z]+(?:['-][a-z]+)*[²³]?|\([a-z][a-z' ]+\))|(?<= )[-–](?= )|\S/gu;
const READABLE = /^(?:(\d{1,30}) )?(\d{1,30}\/\d{1,30}|\d{0,30}\.?\d{1,30})%?$/;
const RELATION = /^[=≡≈<>≤≥]$/;
const OPERATOR = /^[+−–×÷^]$/;
const PUNCTUATION = /^(?:[,;:.!?"'…]|\p{Extended_Pictographic})$/u;

/** Words that end a quantity's label, because another part of the sentence starts. */
const CONNECTIVE =
  /^(?:is|are|was|be|so|and|or|but|because|since|then|thus|therefore|hence|which|if|when|while|not|as|means?|equals?|gives?|makes?|gets?|has|have|we|you|it|(?:that|it|let)'s|remainder)$/;
/** Single letters that may be units. Any other is an unknown. */
const UNIT_LETTER = /^[mglhscpa]$/;
const MOST_LABELS = 8;

interface Token {
  kind: 'number' | 'label' | 'operator' | 'relation' | 'bracket' | 'break' | 'unread';
  text: string;
  start: number;
  end: number;
  value?: Ratio;
}

function readNumber(text: string): Ratio | undefined {
  const [, whole, part] = READABLE.exec(text) ?? [];
  const value = part === undefined ? undefined : Ratio.parse(part);
  return whole ? value?.plus(new Ratio(BigInt(whole))) : value;
}

function tokenise(sentence: string): Token[] {
  return [...sentence.matchAll(TOKEN)].map(({ 0: text, index: start, groups }): Token => {
    const end = start + text.length;
    const token = { text, start, end };
    if (groups?.number) {
      const value = readNumber(text);
      return { ...token, kind: value ? 'number' : 'unread', value };
    }
    if (groups?.word) {
      if (text.length === 1 && text !== 'i' && !UNIT_LETTER.test(text)) return { ...token, kind: 'unread' };
      return { ...token, kind: CONNECTIVE.test(text) ? 'break' : 'label' };
    }
    if (/[-–]/.test(text)) {
      return { ...token, kind: 'operator', text: sentence[start - 1] === ' ' && sentence[end] === ' ' ? '–' : '−' };
    }
    if (text === '/' || OPERATOR.test(text)) return { ...token, kind: 'operator', text: text === '/' ? '÷' : text };
    if (/[[(]/.test(text)) return { ...token, kind: 'bracket', text: '(' };
    if (/[\])]/.test(text)) return { ...token, kind: 'bracket', text: ')' };
    return { ...token, kind: RELATION.test(text) ? 'relation' : PUNCTUATION.test(text) ? 'break' : 'unread' };
  });
}

interface Span {
  side: Side;
  from: number;
  /** The first token after it. */
  to: number;
  /** Whether it ends where its arithmetic does, and not in an operator or an unknown. */
  isWhole: boolean;
}

/** The "gave away" of "18 cups + gave away 9 cups", which changes no value since both count the same thing. */
function isVerbInSum(tokens: Token[], at: number, labels: string[]): boolean {
  const ahead = tokens.slice(at, at + 4);
  const words = ahead.findIndex(({ kind }) => kind !== 'label');
  const noun = ahead[words]?.value && words > 0 ? ahead[words + 1]?.text : undefined;
  const scales = ahead.slice(0, words).some(({ text }) => /^(?:of|twice|double|triple|half|.)$/.test(text));
  return noun !== undefined && !scales && singular(noun) === singular(labels[0] ?? '');
}

/** The longest run of arithmetic that starts at a token. */
function readSide(tokens: Token[], from: number): Span {
  const side: Side = [];
  let [at, depth, labels] = [from, 0, [] as string[]];
  let wantsOperand = true;
  for (let token = tokens[at]; token; token = tokens[++at]) {
    const { kind, text, value } = token;
    if (wantsOperand && value) {
      side.push({ value, text, labels: (labels = []) });
      wantsOperand = false;
    } else if (text === '(' && (wantsOperand || tokens[at - 1]?.end === token.start)) {
      side.push(...(wantsOperand ? ['('] : ['×', '(']));
      [depth, wantsOperand] = [depth + 1, true];
    } else if (wantsOperand) {
      if (text === '−') side.push(text);
      else if (!isVerbInSum(tokens, at, labels)) break;
    } else if (text === ')' && depth > 0) {
      side.push(text);
      depth -= 1;
    } else if (kind === 'label' && labels.length < MOST_LABELS) labels.push(text.replace(/^\/ ?/, ''));
    else if (kind !== 'operator' || (text === '–' && /^(?:label|break)$/.test(tokens[at + 1]?.kind ?? ''))) break;
    else {
      side.push(text);
      wantsOperand = true;
    }
  }
  const next = tokens[at];
  const runsOn = labels.length === 0 && (next?.kind === 'unread' || next?.kind === 'number');
  return { side, from, to: at, isWhole: !wantsOperand && !runsOn };
}

/** "(3 + 4 = 7)" opens a bracket that belongs to the sentence. */
function withoutOpenBrackets(side: Side): Side {
  const open: number[] = [];
  for (const [at, term] of side.entries()) {
    if (term === '(') open.push(at);
    else if (term === ')') open.pop();
  }
  return side.slice((open.at(-1) ?? -1) + 1);
}

/** Whether a side is only the end of something longer, as in "x + 3 + 4". */
function isFragment(tokens: Token[], { from }: Span): boolean {
  const previous = tokens[from - 1];
  if (!previous) return false;
  // "Good try - 5 × 14 is 70" has a dash, and "price - 5 × 14 = 70" an unknown: neither is read.
  if (/^(?:operator|unread|number)$/.test(previous.kind) || previous.text === ')') return true;
  if (previous.kind !== 'label') return false;
  // The minutes of "1 hour 30 minutes + 30 minutes".
  if (tokens[from - 2]?.value && familiesAmong([previous.text]).length > 0) return true;
  const start = tokens.slice(0, from).findLastIndex(({ kind }) => kind !== 'label');
  return tokens[from]?.text === '−' && previous.end === tokens[from].start
    ? true
    : previous.text.length === 1 || (tokens[start]?.kind === 'operator' && from - start <= 4);
}

/** Each relation between two pieces of arithmetic, in a sentence that is written in symbols. */
export function claimsIn(sentence: string): Claim[] {
  const tokens = tokenise(sentence);
  const claims: Claim[] = [];
  for (let at = 0; at < tokens.length;) {
    const left = readSide(tokens, at);
    const relation = tokens[left.to];
    at = Math.max(left.to, at + 1);
    if (!left.isWhole || relation?.kind !== 'relation' || isFragment(tokens, left)) continue;
    const right = readSide(tokens, left.to + 1);
    if (!right.isWhole) continue;
    claims.push({
      left: withoutOpenBrackets(left.side),
      relation: relation.text,
      right: right.side,
      before: sentence.slice(0, tokens[left.from]?.start),
      after: sentence.slice(tokens[right.to - 1]?.end),
    });
  }
  return claims;
}
