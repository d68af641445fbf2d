import type { Lesson } from '../lesson';
import { type Match, findMatches, type Passage } from '../passage';
import type { Recogniser } from '../rule';
import type { Offer } from '../span';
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
const BIRTH_TALK =
  / (?:birthday|birthdays|birthdate|bday|b - day|birfday|brithday|birth|born|dob|d \. o \. b|(?:turn|turning|turned|turns|be) (?:\d\d?|[a-z]+teen|nine|ten|eleven|twelve) (?:on|in|next|this)) /;
const COUNTS = new RegExp(`^(?:[=+×÷*] |${toAlternation(`${UNITS} be not have also seem look`)} )`);

const SUPPOSED =
  / (?:if|suppose|imagine|pretend|say) (?:(?:my|your|a) )?\w+ (?:\w+ )?(?:was|were|am|is|are|'m|had been) born /;

/** `judge` gives the kind of a match that is personal. */
function findDates(
  pattern: RegExp,
  judge: (match: Match, passage: Passage, lesson: Lesson) => Pick<Offer, 'kind' | 'doubt'> | undefined,
): Recogniser['find'] {
  return (passage, lesson) => {
    return findMatches(passage, pattern).flatMap((match) => {
      const found = SUPPOSED.test(match.sentence.keys) ? undefined : judge(match, passage, lesson);
      return found ? { start: match.start, end: match.end, ...found } : [];
    });
  };
}

export const DATE_RECOGNISERS: Recogniser[] = [
  {
    name: 'written-date',
    takes: 'T: Our next session is on {date:14 January 2025}.',
    leaves: 'T: The concert is on July 12. Tickets go on sale 30 days before. What date is that?',
    hint: new RegExp(String.raw`\b${MONTH}`),
    find: findDates(WRITTEN, (match, passage, lesson) => {
      const { text, before, after, sentence } = match;
      if (isOwnBirthday(match, passage, lesson)) return { kind: 'birthday' };
      if (sentence.story || isFromStory(match, lesson) || COUNTS.test(after)) return undefined;
      if (/^\d+ (?:may|march)$|^may \d+$/.test(text) && !/ (?:on|is|until|by) $/.test(before)) return undefined;
      if (isMaths(sentence) || sentence.keys.includes(' how many ')) return undefined;
      return { kind: 'date', doubt: /\d{4}/.test(text) ? undefined : 'a date outside a word problem' };
    }),
  },
  {
    name: 'date-in-figures',
    takes: 'the test is on {date:3/14/25}',
    leaves: 'T: Simplify 10/12/20',
    hint: /\d[/.-]\d+[/.-]\d/,
    find: findDates(IN_FIGURES, (match, passage, lesson) => {
      const { text, before, sentence } = match;
      if (isOwnBirthday(match, passage, lesson)) return { kind: 'birthday' };
      if (sentence.story || isFromStory(match, lesson)) return undefined;
      const hasYear = /\d{4}/.test(text);
      if (hasYear && / (?:on|dated|recorded) $/.test(before)) return { kind: 'date' };
      if (isMaths(sentence) || / what (?:is|'s) $/.test(before)) return undefined;
      return hasYear || / (?:on|date|due|today is|until|since) $/.test(before) ? { kind: 'date' } : undefined;
    }),
  },
  {
    name: 'part-of-birthday',
    takes: 'i was born in {birthday:2013}',
    leaves: 'If I was born in 1950, how old would I be?',
    hint: new RegExp(String.raw`\b${MONTH}|\d(?:/\d|st|nd|rd|th)|${YEAR}`),
    find: findDates(PARTIAL, (match, passage, lesson) => {
      const counts = COUNTS.test(match.after) || /^of (?:the|a|my) /.test(match.after);
      return isOwnBirthday(match, passage, lesson) && !counts && !isMaths(match.sentence)
        ? { kind: 'birthday' }
        : undefined;
    }),
  },
];

function isOwnBirthday(match: Match, { asked, byStudent }: Passage, lesson: Lesson): boolean {
  const { sentence, before } = match;
  const isAsked =
    BIRTH_TALK.test(asked) && / (?:your|ur|you) /.test(asked) && !SUPPOSED.test(asked) && !isMaths(sentence);
  if (!BIRTH_TALK.test(sentence.keys) && !isAsked) return false;
  if (byStudent && / (?:my|i|im) /.test(before)) return true;
  return !sentence.story && (isOwnLife(sentence) || !isFromStory(match, lesson));
}

/** A date in a reply to a problem about dates is an answer, whatever its month. */
function isFromStory({ text, sentence }: Match, { storyWords }: Lesson): boolean {
  if (/[a-z]{3}/i.test(text) && isImpersonal(sentence) && !sentence.keys.includes(' today '))
    return FULL_MONTHS.some((month) => storyWords.has(month));
  const parts = text.toLowerCase().match(new RegExp(MONTH, 'g')) ?? text.match(/\d+/g) ?? [];
  return parts.every((part) => storyWords.has(part));
}
