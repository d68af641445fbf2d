import { clausesIn, NUMBER, Ratio, withDigits, type Clause } from '@tutorgauge/tasks/moments';

/** A number in a clause that is not an operand, and so may be somebody's answer. */
export interface Stated {
  value: Ratio;
  text: string;
  /** The wording on either side of it. */
  before: string;
  after: string;
}

const SIGNED = new RegExp(
  String.raw`(?<![\w./:^])(-|−(?=\d)|negative )?(?:(\d+) (?:and )?(?=\d+/\d))?(${NUMBER}|\.\d+)(?![\d/^]|[.:]\d|[a-z]\b|st|nd|rd|th)`,
  'g',
);
const AFTER_OPERATOR = /(?:[+−×÷]|\b(?:plus|minus|times|by|take away|step|question|problem|part)) \(?$/;
const BEFORE_OPERATOR = /^\)?(?: [a-z]+)? (?:[+−×÷]|(?:plus|minus|divided by|take away)\b)/;
const LONGEST_NUMBER = 30;

export function statedNumbers({ wording: spoken, quote }: Clause): Stated[] {
  const wording = spoken.replace(/\ban? (half|third|quarter|fourth|fifth|sixth|eighth|tenth)\b/g, (_, part: string) =>
    withDigits(`one ${part}`),
  );
  return [...wording.matchAll(SIGNED)].flatMap(({ 0: text, 1: sign, 2: whole = '0', 3: number = '', index }) => {
    const [before, after] = [wording.slice(0, index), wording.slice(index + text.length)];
    if (text.length > LONGEST_NUMBER || AFTER_OPERATOR.test(before) || BEFORE_OPERATOR.test(after)) return [];
    // A spoken "one" inside a sentence is mostly a pronoun.
    if (text === '1' && !quote.includes('1') && !/(?:^|\b(?:is|it's|get|got|be|equals) |= )$/.test(before)) return [];
    const value = Ratio.parse(number)?.plus(new Ratio(BigInt(whole)));
    return value ? [{ value: sign ? value.times(new Ratio(-1n)) : value, text, before, after }] : [];
  });
}

const squeeze = (wording: string): string =>
  ` ${wording
    .replace(/[^\p{L}\d./+−×÷-]+|\.(?!\d)/gu, ' ')
    .replace(/ ?([+−×÷]) ?/g, '$1')
    .replace(/ +/g, ' ')
    .trim()} `;

/** Longer than this, an answer is a worked solution, which only a model can match. */
const LONGEST_ANSWER = 200;
const ONE_NUMBER = /^(?:[a-z] = )?(?:-|−|negative )?[\d./ ]+%?(?: ?[a-z²³]{2,}| [a-z]){0,3}\.?$/;

/** The answer to the problem at hand: a number in any spelling, or else a phrase. */
export class Answer {
  readonly number: Stated | undefined;
  private readonly values: Ratio[] = [];
  private readonly phrase: string;

  private constructor(text: string, clauses: Clause[]) {
    const wording = clauses.map((clause) => clause.wording).join(' ');
    const numbers = clauses.flatMap(statedNumbers);
    this.phrase = squeeze(wording);
    this.number = numbers.length === 1 && ONE_NUMBER.test(wording) ? numbers[0] : undefined;
    if (!this.number) return;
    const { value } = this.number;
    this.values.push(value);
    if (/%|cent/.test(wording)) this.values.push(value.over(new Ratio(100n)));
    if (/[$£€]0?\./.test(text)) this.values.push(value.times(new Ratio(100n)));
  }

  static read(text: string | null): Answer | undefined {
    const clauses = text === null || text.length > LONGEST_ANSWER ? [] : clausesIn([text]);
    return text !== null && clauses.length > 0 ? new Answer(text, clauses) : undefined;
  }

  equals({ value }: Stated): boolean {
    return this.values.some((own) => own.compare(value) === 0);
  }

  isIn(clause: Clause): boolean {
    if (this.number) return statedNumbers(clause).some((stated) => this.equals(stated));
    // "No", "B" and the like are said for many reasons.
    return (/\d/.test(this.phrase) || this.phrase.trim().length > 3) && squeeze(clause.wording).includes(this.phrase);
  }
}
