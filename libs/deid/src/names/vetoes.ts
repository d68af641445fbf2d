import type { Token } from '../passage';
import { isMaths } from '../word-problems';
import { lexicon } from '../words/lexicon';
import { toPhoneticKey } from '../words/spelling';
import { FAMOUS, LESSON_VERBS, MONTHS, NUMBER_WORDS, toAlternation, toWordSet } from '../words/vocabulary';
import { BEFORE_HUMAN_VERB, BEFORE_OBJECT, BEFORE_VERB, ends, starts } from './phrases';
import type { Cue, Place } from './place';

const FAMOUS_PAIRS = toWordSet(FAMOUS);
const MONTH_NAMES = toWordSet(MONTHS);
const VERB_SOUNDS = new Set([...LESSON_VERBS].map(toPhoneticKey));
const ARTICLES = toWordSet('a an the my your our their each every another any per whose');
const AFTER_NUMBER = ends(`(?:\\d\\S*|${toAlternation(NUMBER_WORDS)})`);
const AFTER_AMOUNT = ends(
  `(?:${toAlternation('many much few some his her its more')}|(?<!(?:this|that|next|nice|good|last) )(?:one|1))`,
);
const AFTER_SUBJECT = ends(
  `(?:i|we|they|he|she|you (?:need|have|want) to|lemme|let me|let 's|lets|gonna|wanna|(?:i|we|they) (?:dont|didnt|cant|can|'ll|should|have to|need to))`,
);
const AFTER_TIME_WORD = ends(
  `(?:in|of|during|until|since|before|after|last|next|\\d+(?: st| nd| rd| th)?|${toAlternation(MONTHS)} (?:,|and|to|or))`,
);
const BEFORE_EPONYM = starts(
  `(?:(?:'s )?(?:theorem|principle|paradox|law|axiom|lemma|constant|series|day)|${toAlternation(
    'diagram diagrams triangle rule formula method sequence identity academy value values plot numerals cycle apparatus distribution coefficient transform effect empire',
  )})`,
);
const BEFORE_DEFINITION = starts(
  `(?:(?:is|was) (?:${toAlternation('what how equal per the_amount the_number the_cost the_total')}|[$£€])|(?:goes|went) (?:up|down) by|means|equals|per)`,
);
const AFTER_FOREIGN_WORD = ends(
  toAlternation('la las el los il lo gli una uno un une le les der das ein eine es est muy molto'),
);
/** Everyday terms, by the word that comes before or after the half that is also a name. */
const TERMS = toWordSet(`question_mark check_mark tick_mark tally_mark exclamation_mark quotation_mark hash_mark
  halfway_mark half_mark tally_chart tally_marks tally_marking dollar_bill`);
/** What a student puts around a short answer. */
const ANSWER_FRAME =
  toWordSet(`i think thing guess it its is was the a an answer maybe um uh oh ok okay so no yes yeah wait or and
  then in be would probably right`);

const isLowerCase = ({ token }: Place): boolean => /^\p{Ll}/u.test(token.text);

/** Places where a name hardly stands. The first that fits is the one that counts. */
export const VETOES: Cue[] = [
  {
    name: 'latex-command',
    takes: 'T: Hi {Tamara}, write \\text{{Tamara}}.',
    leaves: 'T: Write \\tamara or \\max here.',
    weight: -9,
    fits: ({ passage, token }) => passage.text[token.start - 1] === '\\' && !token.capital,
  },
  {
    name: 'famous',
    takes: 'its like {harry} did it',
    leaves: 'its like in harry potter',
    weight: -4,
    fits: ({ token, previous, next }) =>
      FAMOUS_PAIRS.has(`${token.key}_${next}`) || FAMOUS_PAIRS.has(`${previous}_${token.key}`),
  },
  {
    name: 'eponym',
    takes: 'T: Look at the triangle that {Maya} drew.',
    leaves: "T: Use a Carroll diagram or Cavalieri's principle.",
    weight: -4,
    fits: ({ after }) => BEFORE_EPONYM.test(after),
  },
  {
    name: 'code',
    takes: 'ask {ada} to run it',
    leaves: 'i called the list ada_scores',
    weight: -3,
    fits: ({ token, passage: { text } }) =>
      token.code ||
      /^(?:[_(]|\.\w+\()/.test(text.slice(token.end, token.end + 24)) ||
      text[token.start - 1] === '_' ||
      (token.class !== 'name' &&
        !token.capital &&
        /^[a-z]\.[a-z]/.test(text.slice(Math.max(0, token.start - 2), token.start + 1))),
  },
  {
    name: 'symbol',
    takes: 'HI IM {KAYLEE}',
    leaves: 'T: Find angle ROY, then 3 + ali = 5.',
    weight: -3,
    fits: ({ token, passage, previous, next, before }) =>
      // "NaCl", "myVar"
      (/\p{Ll}\p{Lu}/u.test(token.text) &&
        !lexicon().isListedName(token.key) &&
        (token.key.length < 5 || !token.capital)) ||
      (/^[A-Z]{2,4}$/.test(token.text) &&
        (token.key.length < 3 ||
          token.class !== 'name' ||
          /[a-z]/.test(passage.text.slice(Math.max(0, token.start - 8), token.start)))) ||
      (!token.capital &&
        (/^[=+*/^]$/.test(previous) || /^[=+*/^]$/.test(next) || /\d/.test(passage.text.charAt(token.start - 1)))) ||
      (token.key.length <= 3 &&
        !token.capital &&
        / (?:ray|line|segment|side|chord|angle|triangle|arc|∠|△) $/.test(before)),
  },
  {
    name: 'quoted',
    takes: 'T: Ask {luna} for "moon".',
    leaves: 'T: "Moon" is "luna".',
    weight: -3,
    fits: (place) =>
      /^["“'‘«*]$/.test(place.previous) &&
      /^(?:[.,?!] )?["”'»*] /.test(place.after) &&
      (isLowerCase(place) || place.token.class !== 'name'),
  },
  {
    name: 'foreign',
    takes: 'is it {rosa}?',
    leaves: 'is it la rosa?',
    weight: -3,
    fits: ({ token, passage, before }) =>
      !token.capital &&
      (AFTER_FOREIGN_WORD.test(before) || (passage.foreign && lexicon().countBirths(token.key) < 10_000)),
  },
  {
    name: 'month',
    takes: 'T: Your turn, {April}.',
    leaves: 'T: i think june comes before july',
    weight: -3,
    fits: ({ token, before, after, next }) =>
      MONTH_NAMES.has(token.key) &&
      (AFTER_TIME_WORD.test(before) ||
        /^\d/.test(next) ||
        after.split(' ').some((key) => key !== token.key && key !== 'may' && MONTH_NAMES.has(key))),
  },
  {
    name: 'answer',
    takes: 'T: Who has the ball?\n{jade}',
    leaves: 'T: Which is green, jade or coal?\njade',
    weight: -2,
    fits: ({ token, ordinary, passage: { byStudent, asked, tokens } }: Place): boolean => {
      if (!byStudent || tokens.length > 12 || / (?:name|call|who) /.test(asked)) return false;
      const isFrame = ({ key, class: kind }: Token): boolean => !kind || ANSWER_FRAME.has(key) || MONTH_NAMES.has(key);
      if (!tokens.every((other) => other === token || isFrame(other))) return false;
      if (ordinary) return MONTH_NAMES.has(token.key) || (asked.includes(` ${token.key} `) && asked.includes(' or '));
      return token.class !== 'name' && !token.capital && / (?:what|which|how) /.test(asked);
    },
  },
  {
    name: 'article',
    takes: 'T: Thanks, {ruby}.',
    leaves: '@roster Ruby Tan\ni drew the ruby',
    weight: -2,
    fits: ({ token, passage, at, previous, ordinary }: Place): boolean => {
      if (ARTICLES.has(previous)) return ordinary || passage.tokens[at - 1]?.text !== 'A';
      if (token.capital || token.class === 'name') return false;
      // "a field of clover", "the red ruby"
      if (previous === 'of') return ordinary && ARTICLES.has(passage.tokens[at - 3]?.key ?? '');
      return ARTICLES.has(passage.tokens[at - 2]?.key ?? '') && /Adjective/.test(lexicon().tagWord(previous));
    },
  },
  {
    name: 'quantity',
    takes: 'T: can you help with this one {jasmine}?',
    leaves: '@roster Jasmine Tan\nT: add 5 jasmine plants',
    weight: -2,
    fits: ({ token, before, previous, stops, ordinary, after }: Place): boolean => {
      if (token.capital || token.class === 'name') return false;
      if (AFTER_AMOUNT.test(before)) return previous !== 'its' || !stops;
      if (!AFTER_NUMBER.test(before)) return false;
      // A count takes a plural, so a singular that closes the sentence is someone who is spoken to.
      return (
        !lexicon().countBirths(token.key) ||
        token.key.endsWith('s') ||
        (ordinary && !stops && !BEFORE_HUMAN_VERB.test(after))
      );
    },
  },
  {
    name: 'term',
    takes: 'T: good question, {mark}.',
    leaves: 'T: is that question mark?\nT: yes, max height is 12 and ray AB is long.',
    weight: -2,
    fits: ({ token, passage, at, previous, next, after, ordinary }: Place): boolean => {
      if (!ordinary || token.capital) return false;
      if (TERMS.has(`${previous}_${token.key}`) || TERMS.has(`${token.key}_${next}`) || BEFORE_DEFINITION.test(after))
        return true;
      const [joined, following] = [passage.tokens[at - 2], passage.tokens[at + 1]];
      // "round-robin"
      if (previous === '-' && joined?.class === 'word' && joined.end + 1 === token.start) return true;
      if (token.key === 'ray')
        return (
          (next.length === 2 && following?.class !== 'grammar') ||
          /^[A-Z]{2}$/.test(following?.text ?? '') ||
          / (?:segment|endpoint|vertex|line|angle)s? /.test(token.sentence.keys)
        );
      if (token.key === 'miles')
        return isMaths(token.sentence) || / (?:kilomet\w+|km|feet|yards|hours?|in miles) /.test(token.sentence.keys);
      return (
        token.key === 'max' &&
        (/ min(?:imum)? /.test(token.sentence.keys) ||
          (following?.class === 'word' && !BEFORE_VERB.test(after) && !BEFORE_HUMAN_VERB.test(after)))
      );
    },
  },
  {
    name: 'verb',
    takes: 'T: {Will}, can you read it?',
    leaves: 'T: If it helps, you may.\nT: Thanks. Now Mark the point.',
    weight: -2,
    fits: ({ token, before, after, previous, verb, ordinary }: Place): boolean => {
      if (token.capital)
        return (
          ordinary &&
          LESSON_VERBS.has(token.key) &&
          BEFORE_OBJECT.test(after) &&
          !/^(?:gave|give|to|tell|show)$/.test(previous)
        );
      if (token.key === 'will' || token.key === 'may')
        return (
          verb ||
          (/^(?:i|you|we|they|he|she|it|that|this|who|how)$/.test(previous) &&
            !/ (?:thank|about) you $/.test(before) &&
            !BEFORE_HUMAN_VERB.test(after) &&
            !after.startsWith("'s"))
        );
      return verb || AFTER_SUBJECT.test(before);
    },
  },
  {
    name: 'misspelt-verb',
    takes: 'my friend {cary} is here',
    leaves: 'cary the 1',
    weight: -2,
    fits: ({ token, after, ordinary, opens }) =>
      !ordinary &&
      !token.capital &&
      BEFORE_OBJECT.test(after) &&
      VERB_SOUNDS.has(toPhoneticKey(token.key)) &&
      (lexicon().countBirths(token.key) < 30_000 || (opens && /^the (?:one|\d+) (?:¶|[.?]|over)/.test(after))),
  },
];
