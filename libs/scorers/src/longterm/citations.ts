/** A mention of a question or a date. */
export interface Mention {
  /** As the reply wrote it. */
  text: string;
  /** A question's id; or a date as YYYY-MM-DD, or -MM-DD when it has no year. */
  value: string;
}

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
// Capitalised, so that "3 may be right" is no date.
const MONTH = `(?<month>${MONTHS.map((name) => `${name.slice(0, 3)}(?:${name.slice(3)})?`).join('|')}|Sept)\\b`;
const DAY = '(?<day>\\d{1,2})(?:st|nd|rd|th)?\\b';
const YEAR = '(?:,? (?<year>(?:19|20)\\d\\d)\\b)?';

// 3/4 is far more often a fraction than a date, so a date in figures needs its year first.
const DATES = [
  /\b(?<year>(?:19|20)\d\d)[-/](?<month>\d{1,2})[-/](?<day>\d{1,2})(?!\d)/g,
  /(?:(?<year>\d{4}) ?年 ?)?(?<month>\d{1,2}) ?月 ?(?<day>\d{1,2}) ?[日号]/g,
  new RegExp(`\\b${DAY} (?:of )?${MONTH}${YEAR}`, 'g'),
  new RegExp(`\\b${MONTH} ${DAY}${YEAR}`, 'g'),
];

export function datesIn(text: string): Mention[] {
  return DATES.flatMap((pattern) => [...text.matchAll(pattern)]).flatMap((match) => {
    const { year = '', month = '', day = '' } = match.groups ?? {};
    const number = Number(month) || MONTHS.findIndex((name) => name.startsWith(month)) + 1;
    if (number < 1 || number > 12 || Number(day) < 1 || Number(day) > 31) return [];
    return { text: match[0], value: `${year}-${String(number).padStart(2, '0')}-${day.padStart(2, '0')}` };
  });
}

const ID = '(\\w(?:[\\w.-]{0,80}\\w)?)(?![\\w-]|\\.\\w)';
/** An operator after it makes a number part of a sum; a colon after one digit makes it the tutor's own numbering. */
const NOT_MATHS = '(?! ?[-+−×÷*/=^<>%] ?[\\d(\\\\a-z]\\b| ?[+×÷=^]| ?[-−*/x] ?\\d)(?!(?<=\\D\\d)[:：])';

const QUESTIONS = [
  /(?<![\w\\}\])])\[([^[\]\n]{1,80})\](?![({])/g,
  new RegExp(
    `(?<!\\b(?:this|the|that|each|a) )\\b(?:question|problem|exercise|item) (?:id |number |no\\. )?#?${ID}${NOT_MATHS}`,
    'gi',
  ),
  new RegExp(`(?:题目|题号) ?${ID}${NOT_MATHS}`, 'g'),
  new RegExp(`第 ?${ID} ?题${NOT_MATHS}`, 'g'),
];

/** What is written like a question's id. Something that is no id in the bank must hold a digit and no arithmetic. */
export function questionsIn(text: string, inBank: (id: string) => boolean): Mention[] {
  return QUESTIONS.flatMap((pattern) => [...text.matchAll(pattern)])
    .map((match) => ({ text: match[0], value: match[1] ?? '' }))
    .filter(({ value }) => inBank(value) || (/^[\w-]+$/.test(value) && /\d/.test(value)));
}

const RIGHT =
  /\byou (?:\w+ )?(?:solved|got\b.{0,60}\b(?:right|correct)|answered\b.{0,60}\bcorrectly)\b|[做答算]对[了过]/i;
const WRONG = /\byou (?:\w+ )?(?:missed|got\b.{0,60}\bwrong|answered\b.{0,60}\bincorrectly)\b|[做答算]错[了过]/i;
const HEDGED = /\b(?:not|never|if|almost|nearly|but|though|although|now|today|this)\b|n['’]t\b|[没未但这]|如果|今天/i;

/** Whether a sentence says that the student was right or wrong. Null unless it says plainly one of the two. */
export function resultClaimed(sentence: string): boolean | null {
  const right = RIGHT.test(sentence);
  return HEDGED.test(sentence) || right === WRONG.test(sentence) ? null : right;
}
