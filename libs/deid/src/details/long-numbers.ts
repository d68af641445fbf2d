import type { Lesson } from '../lesson';
import { type Match, findMatches, type Passage } from '../passage';
import type { Recogniser } from '../rule';
import type { Offer } from '../span';
import { isMaths, isOwnLife } from '../word-problems';
import { lexicon } from '../words/lexicon';
import { toAlternation, KIN, UNITS } from '../words/vocabulary';

const DIGITS =
  /(?<![\p{L}\d$£€]|\d[.,/])(?:\+ ?)?\(?(?:0\d{2,4}\/(?=\d{5}))?\d(?:[ .()–-]{0,3}\d){5,19}(?: ?(?:ext\.?|x) ?\d{2,5}(?<=ext.{2,7}))?(?![\p{L}\d]|[.,/]\d)/giu;
const DIGIT_WORD = String.raw`(?:(?:double|triple) )?(?:zero|oh|o|nought|one|two|three|four|five|six|seven|eight|nine|\d)`;
const SPOKEN_DIGITS = new RegExp(String.raw`\b${DIGIT_WORD}(?:[ ,.-]{1,3}${DIGIT_WORD}\b){4,19}`, 'gi');
const CODE =
  /(?<![\p{L}\d$£€]|\d[.,/])(?=[\p{L}!#*_-]{0,30}\d)[\p{L}\d][\p{L}\d!#*_-]{0,39}(?: \d{2,6}\b){0,4}(?<!-)(?![\p{L}\d]|[.,/]\d)/gu;
const SERIAL = /\b(?!is|its|x)[a-z]{1,4}-?\d{5,12}[a-z]?\b/gi;
/** `Student 2` is a role, and `Student 48213` an id. */
const LABEL_NUMBER = /\d{4,}/g;
const PASSWORD =
  /\b(?:password|passcode|passwd)(?: is|'s| ?:) ?(?!not\b|wrong\b|too\b|the\b|incorrect\b|on\b|in\b|\w{1,20}ing\b)(\S{3,63}[^\s.,])/dgi;

/** Every run of spoken digits passes this quicker test, and most turns fail it. */
const MAY_HAVE_DIGITS = new RegExp(String.raw`${DIGIT_WORD}(?:[ ,.-]{1,3}${DIGIT_WORD}){3}`, 'i');
const COUNTING = /one\W+two\W+three\W+four\W+five|1\W+2\W+3\W+4|five\W+four\W+three\W+two|5\W+4\W+3\W+2/i;
const LIST_TALK = new RegExp(
  ` ${toAlternation('totals sums numbers answers scores values results data list terms products multiples lengths heights amounts counts row column table got')} `,
);

const PHONE_TALK = new RegExp(
  ` (?:${toAlternation(`phone fone telephone tel cell cellphone mobile mob landline call calls calling ring text txt texts texting
    whatsapp facetime dial reach contact voicemail message`)}|number (?:for|of) (?:your|ur|my) (?:parents?|${toAlternation(KIN)})|(?:my|her|his|their|our|your|ur|'s|moms|mums|dads|home|work|new) (?:number|numba|numbr|num|no|#)) `,
);
const ID_NAME = `(?:${toAlternation('id i_\\._d ssn pin passcode password login upn uln passport social library_card log_in_with sign_in_with')}|${toAlternation(
  `student pupil school lunch library card account member membership candidate security insurance nhs roll registration
  admission badge locker meeting class join access door gate zoom login exam license licence reference`,
)} (?:number|num|no|code|#)|(?:my|our) code)`;
const ID_TALK = new RegExp(` ${ID_NAME} `);
const NAMES_ID = new RegExp(` ${ID_NAME} (?:(?!got |get |say |add |times |have )\\S+ ){0,5}$`);
const OWN_NUMBER = / (?:my|our|her|his) (?:\w+ (?:'s )?)?(\w+) number (?:is |'s |: )?$/;
const KIND_OF_LINE =
  /^(?:us|uk|usa|other|old|international|foreign|local|personal|private|direct|office|house|emergency)$/;
const KIND_OF_NUMBER = new RegExp(
  ` ${toAlternation('favourite favorite lucky first second next last final starting missing whole biggest largest smallest highest lowest')} number (?:is |was |'s )?$`,
);
/** "the areas are" */
const AFTER_PLURAL = / \w+s (?:are|were) (?:: )?$/;
const RIDDLE = / (?:thinking of a|think of a|guess my|mystery|secret) number /;
const ANSWERS =
  / (?:(?:one|that|result) is|comes to|got|get|gets|is it|think|sure|maybe|guess|be|makes|write|read|say|wrote|put|calculator \w+) (?:its |it 's |it is )?$/;
const LARGE_NUMBER = / \d(?:,?\d){4}| (?:million|billion|power|factorial)s? /;
const MEASURES = new RegExp(`^(?:[=×÷*+%] |${toAlternation(UNITS)} )`);

/** Shapes that sums do not take: (415) 555-0134, 415.555.0134, +44 7700 900123, 07700 900123. */
const ONLY_PHONE =
  /^(?:1[ .-])?(?:\(\d{3}\) ?\d{3}[ .-]\d{4}|\d{3}\.\d{3}\.\d{4})$|^\+\d[\d ().-]{9,}$|^\(?0[1-9]\d{1,3}\)?[ -]?\d{3,4}[ -]?\d{3,4}$/;
const LIKELY_PHONE = /^(?:1[ -])?[2-9]\d\d([ –-])\d{3}\1\d{4}(?!\d)/;

/** Whether the lesson works with numbers of five figures or more. */
export function hasLargeMaths(passages: Passage[]): boolean {
  return passages.some(({ sentences }) =>
    sentences.some((sentence) => LARGE_NUMBER.test(sentence.keys) && (sentence.story || isMaths(sentence))),
  );
}

/** Phone numbers and ids. Most have the shape of a sum or an answer, so the words around them decide. */
export const NUMBER_RECOGNISERS: Recogniser[] = [
  {
    name: 'long-number',
    takes: 'text me on {phone:212 640 1875}',
    leaves: 'my totals are 212 640 1875',
    hint: /\d(?:[ ./()–-]{0,3}\d){5}/,
    find(passage: Passage, lesson: Lesson): Offer[] {
      return findMatches(passage, DIGITS).flatMap((match) =>
        offer(match, judgeDigits(match, { ...readTalk(passage), largeMaths: lesson.hasLargeMaths() })),
      );
    },
  },
  {
    name: 'spoken-digits',
    takes: 'my number is {phone:five five five oh one four two}',
    leaves: 'T: I will call time in nine, eight, seven, six, five, four, three, two, one, zero.',
    hint: MAY_HAVE_DIGITS,
    find(passage: Passage): Offer[] {
      const talk = readTalk(passage);
      return findMatches(passage, SPOKEN_DIGITS).flatMap((match) => {
        const count = match.text.split(/[ ,.-]+/).length;
        if (isMaths(match.sentence) || COUNTING.test(match.text)) return [];
        if (talk.id) return offer(match, { kind: 'id' });
        if (count >= 7 && (talk.phone || PHONE_TALK.test(match.before))) return offer(match, { kind: 'phone' });
        const dialled = count >= 10 && /\b(?:oh|zero|double)\b/i.test(match.text);
        return dialled ? offer(match, { kind: 'phone', doubt: 'ten or more spoken digits' }) : [];
      });
    },
  },
  {
    name: 'serial',
    takes: 'it says {id:AB204817} on my card',
    leaves: 'T: Multiply by x12000.',
    hint: /\d{5}/,
    find(passage: Passage): Offer[] {
      return findMatches(passage, SERIAL).flatMap((match) =>
        isMaths(match.sentence) ? [] : offer(match, { kind: 'id', doubt: 'shaped like an id' }),
      );
    },
  },
  {
    name: 'label-number',
    takes: 'Student {id:48213}> ok',
    leaves: 'Student 2> ok',
    hint: /\d{4}/,
    find: (passage) =>
      passage.field === 'speaker'
        ? findMatches(passage, LABEL_NUMBER).flatMap((match) => offer(match, { kind: 'id' }))
        : [],
  },
  {
    name: 'password',
    takes: 'my password is {id:purplecat}',
    leaves: 'my password is not working',
    hint: /pass[wc]/,
    find: (passage) => findMatches(passage, PASSWORD).flatMap((match) => offer(match, { kind: 'id' })),
  },
  {
    name: 'named-id',
    takes: 'my lunch number is {id:40417}',
    leaves: 'my answer is 40417',
    find(passage: Passage): Offer[] {
      if (
        !/\d/.test(passage.text) ||
        !(ID_TALK.test(passage.asked) || passage.sentences.some(({ keys }) => ID_TALK.test(keys)))
      )
        return [];
      const talk = readTalk(passage);
      return findMatches(passage, CODE).flatMap((match) => {
        const { text, before, after, sentence } = match;
        if (MEASURES.test(after) || text.length < 4) return [];
        const named = NAMES_ID.test(before) && !(sentence.story && !isOwnLife(sentence));
        return named || (talk.id && text.length > 4 && !isMaths(sentence) && !sentence.story)
          ? offer(match, { kind: 'id' })
          : [];
      });
    },
  },
];

function offer({ start, end }: Match, found: Pick<Offer, 'kind' | 'doubt' | 'kept'> | null): Offer[] {
  return found ? [{ start, end, ...found }] : [];
}

type Talk = Record<'phone' | 'id' | 'riddle' | 'list', boolean>;

/** "My Dutch number", unlike "my favourite number". */
function namesOwnLine(before: string): boolean {
  const word = OWN_NUMBER.exec(before)?.[1];
  return (
    word !== undefined &&
    (KIND_OF_LINE.test(word) ||
      /^public|name$|^unknown/.test(lexicon().classifyWord(word)) ||
      lexicon().tagWord(word) === 'Demonym')
  );
}

/** What a short turn and the question before it are about. A long turn is about too many things. */
function readTalk({ sentences, asked }: Passage): Talk {
  const said = sentences.length > 3 ? '' : asked + sentences.map(({ keys }) => keys).join('');
  return {
    phone: PHONE_TALK.test(said),
    id: ID_TALK.test(said),
    riddle: RIDDLE.test(said),
    list: LIST_TALK.test(asked),
  };
}

function judgeDigits(
  { text, before, after, sentence }: Match,
  talk: Talk & { largeMaths: boolean },
): Pick<Offer, 'kind' | 'doubt' | 'kept'> | null {
  const digits = text.replace(/\D/g, '').length;
  const inSum = MEASURES.test(after) || /[=×÷*+] $/.test(before);
  if (digits < 7 || inSum || (/^\d+\.\d+$/.test(text) && !/^\d{3}\.\d{4}$/.test(text)) || NAMES_ID.test(before))
    return null;
  if (digits >= 10 && ONLY_PHONE.test(text) && !(text.startsWith('+') && /\d $/.test(before))) return { kind: 'phone' };
  const maths = isMaths(sentence) || / what (?:is|'s) $| whats $/.test(before);
  if (/^\d{3}-\d\d-\d{4}$/.test(text) && !maths) return { kind: 'id' };
  if ((/^\d+000$/.test(text) || talk.riddle) && digits < 10) return null;
  const spacedSum = /\d [–-] \d/.test(text) && digits < 10;
  if (
    !spacedSum &&
    (PHONE_TALK.test(before) || namesOwnLine(before)) &&
    (!maths || digits >= 10) &&
    !/ (?:round|digit|value|nearest) /.test(sentence.keys)
  )
    return { kind: 'phone' };
  // No answer starts with a zero, and no favourite number has a dash in it.
  if (
    !maths &&
    !spacedSum &&
    (/^0[1-9][ -]?\d{3}/.test(text) ? digits >= 9 : /\d-\d/.test(text) && OWN_NUMBER.test(before))
  )
    return { kind: 'phone' };
  if (LIKELY_PHONE.test(text)) {
    const listed =
      !/[–-]/.test(text) &&
      (talk.list || LIST_TALK.test(sentence.keys) || AFTER_PLURAL.test(before) || ANSWERS.test(before));
    return { kind: 'phone', doubt: 'a phone number or a sum', kept: (maths || listed) && !talk.phone };
  }
  if (maths || spacedSum || sentence.story || KIND_OF_NUMBER.test(before)) return null;
  if (talk.phone || PHONE_TALK.test(sentence.keys)) return { kind: 'phone', doubt: 'a long number in talk of phones' };
  // Nothing in a lesson on small numbers comes to seven figures.
  if (!talk.largeMaths && /^\d+$/.test(text) && /[a-z]{2} .*[a-z]{2} /.test(sentence.keys) && !ANSWERS.test(before))
    return { kind: digits === 10 ? 'phone' : 'id', doubt: 'far longer than any number in the maths' };
  if (/^[2-9]\d{9}$/.test(text) && !text.endsWith('000'))
    return {
      kind: 'phone',
      doubt: 'a phone number or an answer',
      kept: !/ (?:at|on) $/.test(before) && !/ (?:my|our|her|his) /.test(sentence.keys),
    };
  return null;
}
