import { isMaths } from '../word-problems';
import { lexicon } from '../words/lexicon';
import { KIN, LESSON_VERBS, LESSON_WORDS, toAlternation, toWordSet, WORD_SURNAMES } from '../words/vocabulary';
import {
  ADVERB,
  AFTER_PRAISE,
  AFTER_TITLE,
  BEFORE_HUMAN_VERB,
  BEFORE_KIN,
  BEFORE_VERB,
  ends,
  OPENING,
  PRAISE,
  RELATIVE,
  starts,
} from './phrases';
import type { Cue, Place } from './place';

const AFTER_NAMING = ends(
  `(?:(?:my|his|her|your|ur|full|first|last|middle|real|second|family|'s|(?!its|this)\\w+s) (?:name|nam|naem|names)(?: is| 's| was| iz| s| :)|my names?|(?:first|last|middle) name|(?:surname|nickname)(?: is| 's| :)|name :|me llamo)`,
);
const BEFORE_NAMING = starts(`(?:\\w+ )?(?:is|'s) my (?:\\w+ )?name`);
const ASKS_NAME = new RegExp(
  ` (?:(?:your|ur|his|her) (?:\\w+ )?(?:'s )?(?:sur|nick)?name|who (?:am i|is this|'s this|do (?:i|we) have|(?:is|'s) (?:there|joining|with you)|helped|taught you|(?:is|'s|was) your (?:\\w+ )?(?:teacher|tutor|partner|friend))|(?:i|we|friends|people|they) call you|you (?:go by|(?:like|prefer|want) to be called)) `,
);
const NO_REPLY = toWordSet('guess pardon secret private skip pass hold hang stop help coming loading wait');
/** "Miss" is also a verb and a way to address a teacher, and "ms" a unit. */
const NO_TITLE = ends(
  `(?:(?:i|you|we|to|will|'ll|not|dont|didnt|a|might|never|thanks|sorry|yes|no|ok|okay|hi|bye) miss|\\d+ ms)`,
);
const AFTER_OFFICE = ends(`(?<!the |a )${toAlternation('coach principal nurse officer pastor doctor teacher')}`);
const AFTER_CALLING = ends(
  `(?:calls? (?:me|him|her)|go by|goes by|named|${toAlternation(`${KIN} boy girl kid guy lady someone he she`)}s? (?:is |'s |was )?called|signed)`,
);
const AFTER_GREETING = ends(
  `${toAlternation(`hi hii hiya hello helo hey heya howdy hola yo morning afternoon evening bye goodbye goodnight welcome
  welcome_back dear thanks thx thank_you thank_u ty cheers see_you see_ya meet_you birthday well_done good_job great_job
  nice_job good_work nice_work great_work good_luck go_ahead your_turn`)}(?: there| again| so much| a lot)?(?: [,!])?`,
);
const BEFORE_ADDRESS = starts(
  `(?:, )?${toAlternation(`you your u ur please can_you could_you would_you will_you do_you did_you are_you have_you can_u
  were_you what how why where which let_'s lets can_i i_think i_see i_need i_want i_like i_love i_'m tell try_again look_at
  that_'s thats well_done good great go_ahead come show_us show_me read explain thank thanks`)}`,
);
const BEFORE_ORDER = starts(`, ${toAlternation('go sit stand stop say share speak finish turn help repeat continue')}`);
const BEFORE_QUESTION = starts(`, ${toAlternation('what how why which where is are does do did can would')}`);
const AFTER_KIN = ends(`(?:${RELATIVE}s?|student|pupil)(?: [,(])?`);
const AFTER_SELF = ends(`(?:i 'm|im|i am|(?:its|'s|is) me(?: ,)?)`);
const AFTER_POINTING = ends(
  `(?:spelled|spelt|this is|it 's|its|it is|that 's|thats|that was|is this|is that|is it|are you|${RELATIVE} (?:is|'s|was))`,
);
const AFTER_COMPANY = ends(
  `(?:${toAlternation('sit sits sat sitting')} (?:next to|by|with|beside|behind|near)|${toAlternation(
    'play playing played partner partners partnered paired friends talk talking talked speak speaking spoke sleepover',
  )} (?:with|to)|play\\w* \\w+ with|(?:me|you) and|ask|asked|told)`,
);
const AFTER_CREDIT = ends(`(?:(?:dis)?agrees? with|listen(?:ing)? to|hear from|heard|call on|thanks to|add on to)`);
const BEFORE_CREDIT = starts(
  `(?:(?:just |also |already )?(?:said|mentioned|noticed|brought up|pointed out|told us|showed us|shared (?:with us|that))|(?:was|is|'s) (?:just )?(?:saying|asking|talking|explaining|telling|thinking)|'s (?:\\w+ )?(?:idea|point|question|strategy|strategies|thinking|way|group|turn))`,
);
const BEFORE_BELONGING = starts(
  `'s (?:\\w+ )?${toAlternation(`${KIN} house room place party class phone laptop computer tablet ipad account birthday fault desk
  notebook paper work answer method table team hand`)}`,
);
const AFTER_CLAUSE = ends(
  `(?:${OPENING}|[,:;(-]|${toAlternation(`and but so because cos cuz coz bc when if that think sorry lol wait yesterday today
  then ok okay yeah no oh um sec brb on since said like as how what while now says even wish guess see maybe until after
  before where why though week time year night earlier once also bet hope know heard way something`)})`,
);
const AFTER_ASKING = ends(
  `(?:${OPENING}|,|so|but|and|when|why|what|how|where) (?:can|could|did|does|has|is|was|will|would|should|'s)`,
);
const BEFORE_DOING = starts(
  `${ADVERB}${toAlternation('do say think know tell explain get use find solve saying doing thinking')}`,
);
const AFTER_LINK = ends(
  toAlternation(`with next_to beside behind tell telling text texted met meet miss helped helping help thank beat pick_up
  let except invite invited visit than like from for to and or call saw give gave lend lent show showed about`),
);
const ONLY_PRAISE = ends(`${OPENING} (?:\\w+ )?${PRAISE}(?: ,)?`);
const BEFORE_PRONOUN = starts(`(?:, )?(?:and |but |because )?(?:she|he|shes|hes|who)`);

/** Whether it could be a person by its form, unlike "took" and "mark the". */
const isNoun = ({ verb, describes }: Place): boolean => !verb && !describes;
/** Some child has it as a name, or it is no word at all. */
const isPossibleName = ({ token }: Place): boolean =>
  token.class === 'word' || token.class === 'misspelt' ? lexicon().isListedName(token.key) : true;
/** In no list of names, so that a weak cue may as well be a term of the subject or a slip. */
const isUnlisted = ({ token }: Place): boolean => token.class === 'unknown' || token.class === 'misspelt';

/** A name in a tutor's question. Set off by a comma, it is who is asked, whatever numbers the question has. */
const isAskedQuestion = ({ passage, token }: Place): boolean =>
  !passage.byStudent && (token.class === 'name' || token.class === 'mostly-name') && token.sentence.keys.endsWith('? ');

/** The strongest come first, and the first that fits is the one that counts. */
export const CUES: Cue[] = [
  {
    name: 'named',
    takes: 'my name is {river}',
    leaves: 'my name is spelled wrong',
    weight: 3,
    shows: 'present',
    fits: ({ token, before, after, describes }) =>
      (AFTER_NAMING.test(before) || (token.class !== 'word' && BEFORE_NAMING.test(after))) &&
      !(describes && !lexicon().isListedName(token.key)) &&
      !/^(?:spelled|spelt|pronounced|hard|long)$/.test(token.key),
  },
  {
    name: 'title',
    takes: 'mr {stone} gave us a quiz',
    leaves: 'i miss school',
    weight: 3,
    fits: (place: Place): boolean => {
      const { token, before, previous, next, ordinary, verb } = place;
      if (!AFTER_TITLE.test(before)) return WORD_SURNAMES.has(token.key) && !verb && AFTER_OFFICE.test(before);
      const loose = NO_TITLE.test(before) || (previous === 'miss' && !isNoun(place) && next !== "'s");
      return !loose || token.capital || !(ordinary || isUnlisted(place));
    },
  },
  {
    name: 'reply',
    takes: "T: What's your name?\n{pip}",
    leaves: "T: What's your name?\nits a secret",
    weight: 3,
    shows: 'present',
    fits: ({ passage: { asked, tokens }, token }) =>
      tokens.length <= 6 &&
      ASKS_NAME.test(asked) &&
      !NO_REPLY.has(token.key) &&
      !LESSON_WORDS.has(token.key) &&
      (token.class !== 'word' ||
        token.capital ||
        tokens.every((other) => other === token || !other.class || /^(?:its|it|is|im|um|oh|just)$/.test(other.key))),
  },
  {
    name: 'called',
    takes: 'everyone calls me {bug}',
    leaves: 'call me tonight',
    weight: 3,
    shows: 'acquainted',
    fits: ({ token, before, previous, stops, verb, describes }) =>
      AFTER_CALLING.test(before) &&
      !verb &&
      (token.class !== 'word' || token.capital || (stops && previous === 'me' && (!describes || token.key.length < 5))),
  },
  {
    name: 'greeted',
    takes: 'hello {summer}',
    leaves: 'T: hi hope you are well',
    weight: 2,
    shows: 'present',
    fits: (place) =>
      AFTER_GREETING.test(place.before) &&
      isNoun(place) &&
      (place.stops || BEFORE_ADDRESS.test(place.after) || !(place.ordinary || /[,!]/.test(place.previous))),
  },
  {
    name: 'addressed-first',
    takes: 'T: okay {journey}, what did you get?',
    leaves: 'T: okay, journey times are what we compare',
    weight: 2,
    shows: 'present',
    fits: (place: Place): boolean => {
      const { token, passage, at, after, next, previous, opens } = place;
      if (!(opens || previous === ',') || !isPossibleName(place) || !isNoun(place)) return false;
      if (opens && isAskedQuestion(place) && BEFORE_QUESTION.test(after)) return true;
      if (token.sentence.problem && !/ (?:you|your) /.test(token.sentence.keys)) return false;
      if (BEFORE_ADDRESS.test(after) || (opens && !passage.byStudent && BEFORE_ORDER.test(after))) return true;
      const instructs = !passage.byStudent && LESSON_VERBS.has(passage.tokens[at + (next === ',' ? 2 : 1)]?.key ?? '');
      return (
        opens &&
        (next === ','
          ? instructs || / (?:you|your|please|me) /.test(token.sentence.keys)
          : instructs && !place.ordinary)
      );
    },
  },
  {
    name: 'addressed-last',
    takes: 'T: what do you think, {chance}?',
    leaves: 'T: which season is hottest? is it summer?',
    weight: 2,
    shows: 'present',
    fits: (place: Place): boolean => {
      const { token, passage, before, previous, next, stops, describes } = place;
      if (!stops || describes) return false;
      if (previous !== ',')
        return !passage.byStudent && / (?:you(?: think| get| there| say| ready| sure)?|please|sorry) $/.test(before);
      if (next === '?' && isAskedQuestion(place) && !token.sentence.keys.includes(' or ')) return true;
      return next !== ',' && (AFTER_PRAISE.test(before) || / (?:you|your|us|me|we) /.test(token.sentence.keys));
    },
  },
  {
    name: 'called-on',
    takes: 'T: What {Tomas} wonders is if we have 8 slices, how many are left?\nT: {Tomas}?',
    leaves: 'T: Tomas has 8 slices and eats 3. How many are left?\nTomas?',
    weight: 2,
    shows: 'present',
    fits: (place) =>
      !place.passage.byStudent &&
      place.opens &&
      /^[.?!]?$/.test(place.next) &&
      isPossibleName(place) &&
      place.passage.field === 'text',
  },
  {
    name: 'relative',
    takes: 'my cousin {storm} is here',
    leaves: 'my brother took my pencil',
    weight: 2,
    shows: 'acquainted',
    fits: (place: Place): boolean => {
      const { token, before, after, opens, stops, ordinary } = place;
      if (opens && token.class !== 'word' && token.class !== 'misspelt' && BEFORE_KIN.test(after))
        return !/^(?:hope|will|may)$/.test(token.key);
      if (!AFTER_KIN.test(before) || !isNoun(place)) return false;
      return (
        stops || BEFORE_VERB.test(after) || BEFORE_HUMAN_VERB.test(after) || !(ordinary || token.class === 'misspelt')
      );
    },
  },
  {
    name: 'credited',
    takes: 'T: do you agree with {miracle}?',
    leaves: 'T: do you agree with estimating first?',
    weight: 2,
    shows: 'credited',
    fits: (place) =>
      !place.describes && (BEFORE_CREDIT.test(place.after) || (!place.verb && AFTER_CREDIT.test(place.before))),
  },
  {
    name: 'company',
    takes: 'i sit next to {sunny}',
    leaves: 'i sit next to windows',
    weight: 2,
    shows: 'acquainted',
    fits: (place) => AFTER_COMPANY.test(place.before) && isNoun(place) && place.token.class !== 'misspelt',
  },
  {
    name: 'acts',
    takes: '{hope} got 12 too',
    leaves: 'i hope i got it',
    weight: 2,
    fits: ({ token, before, after, describes }) =>
      !describes &&
      ((BEFORE_HUMAN_VERB.test(after) &&
        (token.class !== 'misspelt' || !/^(?:did|got) /.test(after)) &&
        AFTER_CLAUSE.test(before)) ||
        (token.class !== 'word' && BEFORE_BELONGING.test(after))),
  },
  {
    name: 'asked-about',
    takes: 'did {joy} already do this lesson?',
    leaves: 'is joy a feeling?',
    weight: 2,
    fits: ({ token, before, after }) => token.class !== 'word' && AFTER_ASKING.test(before) && BEFORE_DOING.test(after),
  },
  {
    name: 'double-name',
    takes: "that's {Min}-{seo} singing",
    leaves: 'it is topsy-turvy',
    weight: 2,
    fits: ({ passage: { tokens, text }, at, token, ordinary }) =>
      !ordinary &&
      [tokens[at - 2], tokens[at + 2]].some(
        (other) =>
          other &&
          other.key !== token.key &&
          text.slice(Math.min(other.end, token.end), Math.max(other.start, token.start)) === '-' &&
          [other, token].every(({ key }) => lexicon().isListedName(key) && !lexicon().isBasicWord(key)),
      ),
  },
  {
    name: 'introduced',
    takes: 'hi im {april}',
    leaves: 'hi im late',
    weight: 1,
    shows: 'present',
    fits: (place) => AFTER_SELF.test(place.before) && isNoun(place),
  },
  {
    name: 'set-apart',
    takes: 'T: what is our final answer {jade}?',
    leaves: 'T: the stone is a green jade.',
    weight: 1,
    shows: 'present',
    fits: (place: Place): boolean => {
      const { token, passage, before, after, previous, next, opens, stops } = place;
      if (!isNoun(place)) return false;
      if (token.sentence.story) return !passage.byStudent && stops && ONLY_PRAISE.test(before);
      if (opens && next === ',' && !passage.byStudent && token.class === 'unknown') return true;
      if (previous === ',')
        return stops && (next !== ',' || !place.passage.tokens[place.at + 3]?.key.match(/^(?:,|and|or)$/));
      // "what is our final answer faith?"
      if (
        !passage.byStudent &&
        next === '?' &&
        token.class !== 'word' &&
        / (?:what|how|can|do) .*(?:you|your|we|our|i) /.test(token.sentence.keys)
      )
        return true;
      return (
        !passage.byStudent &&
        ((stops && AFTER_PRAISE.test(before)) ||
          (!opens && BEFORE_ADDRESS.test(after) && / (?:you|your) /.test(` ${after}`) && AFTER_CLAUSE.test(before)))
      );
    },
  },
  {
    name: 'subject',
    takes: 'i think {hazel} has it',
    leaves: 'i think her eyes are hazel green',
    weight: 1,
    fits: ({ token, before, after, next, stops, opens, verb }) =>
      !verb &&
      (next === "'s" ||
        (opens && stops) ||
        BEFORE_HUMAN_VERB.test(after) ||
        BEFORE_PRONOUN.test(after) ||
        (BEFORE_VERB.test(after) && AFTER_CLAUSE.test(before)) ||
        (!stops && token.class !== 'word' && AFTER_ASKING.test(before))),
  },
  {
    name: 'object',
    takes: 'i gave it to {daisy}',
    leaves: 'i drew daisy petals',
    weight: 1,
    fits: (place) =>
      isNoun(place) &&
      (AFTER_LINK.test(place.before) || (AFTER_POINTING.test(place.before) && !isMaths(place.token.sentence))),
  },
];
