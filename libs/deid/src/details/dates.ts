import { type Match, findMatches, type Passage } from '../passage';
import type { Find } from '../span';
import { isImpersonal, isMaths, isOwnLife } from '../word-problems';
import { toAlternation, MONTHS, toWordSet, UNITS } from '../words/vocabulary';

const MONTH = String.raw`${toAlternation(MONTHS)}\b`;
const FULL_MONTHS = [...toWordSet(MONTHS)].filter((month) => month.length > 3);
const ORDINAL = `(?:(?:twenty|thirty)[ -])?${toAlternation(`first second third fourth fifth sixth seventh eighth ninth tenth eleventh
  twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth`)}`;
const DAY = String.raw`(?:(?:[12]\d|3[01]|0?[1-9])(?:st|nd|rd|th)?|${ORDINAL})\b`;
const YEAR = String.raw`(?:19|20)\d\d\b`;
const WRITTEN = new RegExp(
  String.raw`\b(?:${MONTH}\.? (?:the )?${DAY}(?:,? (?:of |in )?${YEAR})?|${DAY}[ -](?:of )?${MONTH}(?:[,-]? ?${YEAR})?|${MONTH},? (?:of )?${YEAR})`,
  'gi',
);
const IN_FIGURES =
  /(?<![\d/.-])(?:[0-3]?\d([/.-])[0-3]?\d\1(?:(?:19|20)\d\d|\d\d)|(?:19|20)\d\d([/.-])[01]?\d\2[0-3]?\d)(?![\d/]|[.-]\d)/g;
/** What is a date only in talk of a birthday: 3/14, the 14th, 2013, March. */
const PARTIAL = new RegExp(
  String.raw`(?<![\w/.-])(?:[0-3]?\d/[0-3]?\d(?![\d/])|[0-3]?\d(?:st|nd|rd|th)\b(?! (?:b|grade))|${YEAR}|(?<=(?:in|is) )${MONTH})`,
  'gi',
);
/** Every date has one of these, and most turns have none. */
const MAY_HAVE_DATE = new RegExp(String.raw`\b${MONTH}|\d(?:/\d|[.-]\d+[.-]\d|st|nd|rd|th)|${YEAR}`, 'i');
const BIRTH_TALK =
  / (?:birthday|birthdays|birthdate|bday|b - day|birfday|brithday|birth|born|dob|d \. o \. b|(?:turn|turning|turned|turns|be) (?:\d\d?|[a-z]+teen|nine|ten|eleven|twelve) (?:on|in|next|this)) /;
const COUNTS = new RegExp(`^(?:[=+×÷*] |${toAlternation(`${UNITS} be not have also seem look`)} )`);

/** Birthdays and other dates of real life. `storyWords` tells a date that the talk takes from a word problem. */
export function findDates(passage: Passage, asked: string, storyWords: ReadonlySet<string>): Find[] {
  if (!MAY_HAVE_DATE.test(passage.text)) return [];
  const finds: Find[] = [];
  const ofBirth = ({ sentence }: Match): boolean =>
    BIRTH_TALK.test(sentence.keys) || (BIRTH_TALK.test(asked) && / (?:your|ur|you) /.test(asked) && !isMaths(sentence));
  const ownBirth = (match: Match): boolean =>
    ofBirth(match) &&
    ((/ (?:my|i|im) /.test(match.before) && passage.byStudent) ||
      !(match.sentence.story || (!isOwnLife(match.sentence) && fromStory(match))));
  // A date in a reply to a problem about dates is an answer, whatever its month.
  const fromStory = ({ text, sentence }: Match): boolean =>
    /[a-z]{3}/i.test(text) && isImpersonal(sentence) && !sentence.keys.includes(' today ')
      ? FULL_MONTHS.some((month) => storyWords.has(month))
      : (text.toLowerCase().match(new RegExp(MONTH, 'g')) ?? text.match(/\d+/g) ?? []).every((part) =>
          storyWords.has(part),
        );
  const add = ({ start, end }: Match, kind: Find['kind'], doubt?: string): number =>
    finds.push({ start, end, kind, doubt });

  for (const match of findMatches(passage, WRITTEN)) {
    if (ownBirth(match)) add(match, 'birthday');
    else if (
      match.sentence.story ||
      fromStory(match) ||
      COUNTS.test(match.after) ||
      (/^\d+ (?:may|march)$|^may \d+$/.test(match.text) && !/ (?:on|is|until|by) $/.test(match.before))
    )
      continue;
    else if (!isMaths(match.sentence) && !/ how many /.test(match.sentence.keys))
      add(match, 'date', /\d{4}/.test(match.text) ? undefined : 'a date outside a word problem');
  }
  for (const match of findMatches(passage, IN_FIGURES)) {
    const dated = /\d{4}/.test(match.text) && / (?:on|dated|recorded) $/.test(match.before);
    if (ownBirth(match)) add(match, 'birthday');
    else if (dated && !match.sentence.story && !fromStory(match)) add(match, 'date');
    else if (
      match.sentence.story ||
      fromStory(match) ||
      isMaths(match.sentence) ||
      / what (?:is|'s) $/.test(match.before)
    )
      continue;
    else if (/\d{4}/.test(match.text) || / (?:on|date|due|today is|until|since) $/.test(match.before))
      add(match, 'date');
  }
  if (BIRTH_TALK.test(asked) || passage.sentences.some(({ keys }) => BIRTH_TALK.test(keys))) {
    for (const match of findMatches(passage, PARTIAL)) {
      if (
        ownBirth(match) &&
        !COUNTS.test(match.after) &&
        !isMaths(match.sentence) &&
        !/^of (?:the|a|my) /.test(match.after)
      )
        add(match, 'birthday');
    }
  }
  return finds;
}
