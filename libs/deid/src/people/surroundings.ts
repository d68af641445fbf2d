import { toPhoneticKey } from '../words/spelling';
import { toAlternation, FAMOUS, KIN, LESSON_VERBS, MONTHS, NUMBER_WORDS, toWordSet, TITLES } from '../words/vocabulary';

// Patterns for the keys before and after a word, as `keysBefore` and `keysAfter` give them.

const GREETING =
  toAlternation(`hi hii hiya hello helo hey heya howdy hola yo morning afternoon evening bye goodbye goodnight welcome
  welcome_back dear thanks thx thank_you thank_u ty cheers see_you see_ya meet_you birthday`);
const PRAISE =
  toAlternation(`well_done job work try effort thinking luck sorry okay ok alright yes yeah yep no nope right correct exactly
  great good nice perfect excellent awesome brilliant amazing fantastic wonderful super lovely wow oh so now please ahead
  turn you worry almost nearly stuff waiting coming joining sharing asking quite close worries problem there again today sure come_on go_on on_then spot_on later week time understand
  sense done that it this is think ready idea careful hmm shh point question answer patient patience going explained spotted said solved worked
  monday tuesday wednesday thursday friday saturday sunday tomorrow weekend`);
const STOP = String.raw`(?:[,.!?;:)¶\n–—]|- (?!\d))`;
const OPENING = String.raw`[\^.!?\n]`;
const TO_LISTENER =
  toAlternation(`you your u ur please can_you could_you would_you will_you do_you did_you are_you have_you can_u
  what how why where let_'s lets i_think i_see i_need i_want tell_me try_again look_at that_'s thats well_done good great`);
const ADVERB = `(?:${toAlternation('just also always already never still really only even actually literally usually')} )?`;
const HUMAN_VERB =
  toAlternation(`said says sed told tells asked asks thinks thought helped helps showed taught teaches wants wanted knows
  knew likes loves hates keeps kept walked came comes called calls texted sits sat took stole borrowed forgot laughed
  explained copied lives joined left went goes got did plays played needs seems seemed struggled struggles understood
  understands answered tried wrote gave picked picks brought is_here is_absent is_sick is_my was_my is_in_my 's_my 's_here`);
const WITH_PERSON =
  toAlternation(`with next_to beside behind ask asked asking tell told telling text texted met meet miss helped helping
  help thank beat pick_up let except invite babysit babysitting visit visiting texting than me_and like from for to and call called invited saw off give gave lend lent show showed against`);
const ONLY_PERSON = `(?:${toAlternation('sit sits sat sitting')} (?:next to|by|with|beside|behind|near)|${toAlternation(
  'play playing played work working worked partnered paired friends talk talking talked speak speaking spoke sleepover',
)} (?:with|to)|play\\w* \\w+ with|me and|ask|asked|told)`;

const ends = (pattern: string): RegExp => new RegExp(` ${pattern} $`);
const starts = (pattern: string): RegExp => new RegExp(`^${pattern} `);

export const AFTER_TITLE = ends(toAlternation(TITLES));
export const AFTER_FIGURE = ends(toAlternation('ray line segment side chord angle triangle arc vector ∠ △'));
export const AFTER_OFFICE = ends(`(?<!the |a )${toAlternation('coach principal nurse officer pastor doctor teacher')}`);
export const NO_TITLE = ends(
  `(?:(?:i|you|we|to|will|'ll|not|dont|didnt|a|might|never|thanks|sorry|yes|no|ok|okay|hi|bye) miss|\\d+ ms)`,
);
export const AFTER_NAMING = ends(
  `(?:(?:my|his|her|your|ur|full|first|last|middle|real|second|family|'s|(?!its|this)\\w+s) (?:name|nam|naem|names)(?: is| 's| was| iz| s| :)|my names?|(?:first|last|middle) name|(?:surname|nickname)(?: is| 's| :)|name :|me llamo)`,
);
export const AFTER_CALLING = ends(
  `(?:calls? (?:me|him|her)|go by|goes by|known as|named|${toAlternation(`${KIN} boy girl kid guy lady someone he she`)}s? (?:is |'s |was )?called|signed)`,
);
export const AFTER_SELF = ends(
  `(?:i 'm|im|i am|spelled|spelt|(?:its|'s|is) me(?: ,)?|this is|it 's|its|it is|that 's|thats|that was|is this|is that|is it|are you)`,
);
export const AFTER_GREETING = ends(`${GREETING}(?: there| again| so much| a lot)?(?: [,!])?`);
export const AFTER_KIN = ends(`(?:${toAlternation(KIN)}s?|student|pupil)(?: [,(])?`);
export const AFTER_KIN_IS = ends(`(?:my|our) (?:\\w+ )?${toAlternation(KIN)} (?:is|'s|was)`);
export const AFTER_PRAISE = ends(`${PRAISE}(?: ,)?`);
export const AFTER_OPENING = ends(
  `(?:${OPENING}|${OPENING} (?:ok|okay|so|now|and|alright|right|yes|no|well|but|um)(?: ,)?)`,
);
export const AFTER_CLAUSE = ends(
  `(?:${OPENING}|[,:;(-]|${toAlternation('and but so because cos cuz coz bc when if that think sorry lol wait yesterday today then ok okay yeah no oh um sec brb on since said like how what while now says even wish guess maybe until after before where why though week time year night earlier once also bet hope know heard')})`,
);
export const AFTER_WITH = ends(WITH_PERSON);
export const AFTER_ONLY_PERSON = ends(ONLY_PERSON);
export const AFTER_AUXILIARY = ends(toAlternation("is was can does did has will where_is where_'s"));
export const AFTER_ASKING = ends(
  `(?:${OPENING}|,|so|but|and|when|why) ${toAlternation('can could did does has is was will would should')}`,
);
export const MONTH_NAMES = toWordSet(MONTHS);
export const FAMOUS_PAIRS = toWordSet(FAMOUS);
export const LANDMARKS = toWordSet('park lake hill hills river forest beach creek valley woods hall');
export const AFTER_TIME_WORD = ends(
  `(?:in|of|during|until|since|last|next|\\d+(?: st| nd| rd| th)?|${toAlternation(MONTHS)} (?:,|and|to|or))`,
);
export const BEFORE_NAMING = starts(`(?:\\w+ )?(?:is|'s) my (?:\\w+ )?name`);
export const BEFORE_BELONGING = starts(
  `'s (?:\\w+ )?${toAlternation(`${KIN} house room place party turn class phone laptop computer tablet ipad account birthday idea fault desk notebook`)}`,
);
export const BEFORE_STOP = starts(STOP);
export const BEFORE_ADDRESS = starts(`(?:, )?${TO_LISTENER}`);
export const BEFORE_HUMAN_VERB = starts(
  `${ADVERB}(?:${HUMAN_VERB}|and (?:i|me)|(?:is|was|'s) (?:being|\\w+ing (?:me|us|my|at|over))|(?:from|in) (?:my|next door|school|class))`,
);
export const BEFORE_VERB = starts(
  `${ADVERB}(?:${toAlternation("is was has had does will can would could should might must wont cant didnt doesnt isnt wasnt hasnt couldnt wouldnt shouldnt both 's 'll here and")}|[a-z]{3,}ed|[a-z]{3,}s(?! (?:are|were|have|can|include) ))`,
);
export const BEFORE_PRONOUN = starts(`(?:, )?(?:and |but |because )?(?:she|he|shes|hes|who)`);
export const BEFORE_OBJECT = starts(
  `(?:${toAlternation('the a an it them this that these those each all your my me you u we i off up down out be not do have where which')}|\\d\\S*)`,
);
export const BEFORE_MATHS_NOUN = starts(
  `(?:'s )?${toAlternation('theorem principle paradox diagram diagrams triangle rule law formula method sequence identity constant axiom lemma academy value values plot numerals')}`,
);
export const AFTER_ITS = ends(
  `(?:${OPENING}|,|${toAlternation('no yes yeah hi hey hello ok oh um sorry actually think but')}) its`,
);
export const BEFORE_NO_NOUN = starts(
  `(?:${STOP}|${toAlternation('not here again with and from who btw lol actually')})`,
);
export const AFTER_OWN_AUXILIARY = ends(
  `(?:i|we|they) (?:${toAlternation('still just really')} )?${toAlternation("dont didnt cant cannot couldnt wont havent havnt never do_not did_not can 'll should have_to need_to had_to forgot_to")}`,
);
export const BEFORE_DEFINITION = starts(
  `(?:(?:is|was) (?:${toAlternation('what how equal per the_amount the_number the_cost the_total')}|[$£€])|(?:goes|went) (?:up|down) by|${toAlternation('means equals per =')})`,
);
export const AFTER_VERB_PLACE = ends(
  `(?:${OPENING}|${toAlternation('i we you u to then and just dont not must should')})`,
);
export const BEFORE_THING = starts(
  String.raw`(?:(?:the|a|that) (?:\d+|${toAlternation(NUMBER_WORDS)}|tens|ones|remainder)|\d+|it|them|over|one|from)`,
);
export const VERB_SOUNDS = new Set([...LESSON_VERBS].map(toPhoneticKey));
export const VERB_OR_QUALITY = /Tense|Gerund|Participle|Infinitive|Adverb|Adjective|Modal|Comparative/;
