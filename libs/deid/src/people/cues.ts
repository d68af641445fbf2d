import { keysAfter, keysBefore, type Passage, type Token } from '../passage';
import { lexicon } from '../words/lexicon';
import { anyOf, DETERMINERS, KIN, MONTHS, setOf, TITLES, WORD_SURNAMES } from '../words/vocabulary';

/** What the words around a word say of it. */
export interface Cue {
  /** 3: only a name stands here. 2: mostly a name. 1: a name often does. Below 0: a name hardly can. */
  strength: number;
  /** The word is spoken to, or a speaker calls themself by it, so it is no character of a word problem. */
  present?: boolean;
  /** The speaker says that they know the person: "my brother Tom". */
  acquainted?: boolean;
  /** What follows reads as the object of a verb: "mark the point". */
  verb?: boolean;
}

const GREETING =
  anyOf(`hi hii hiya hello helo hey heya howdy hola yo morning afternoon evening bye goodbye goodnight welcome
  welcome_back dear thanks thx thank_you thank_u ty cheers see_you see_ya meet_you birthday`);
const PRAISE =
  anyOf(`well_done job work try effort thinking luck sorry okay ok alright yes yeah yep no nope right correct exactly
  great good nice perfect excellent awesome brilliant amazing fantastic wonderful super lovely wow oh so now please ahead
  turn you worry almost nearly stuff waiting coming joining sharing asking quite close worries problem there again today sure come_on go_on on_then spot_on later week time understand
  sense done that it this is think ready idea careful hmm shh point question answer patient patience going`);
const STOP = String.raw`(?:[,.!?;:)¶\n–—]|- (?!\d))`;
const OPENING = String.raw`[\^.!?\n]`;
const TO_LISTENER =
  anyOf(`you your u ur please can_you could_you would_you will_you do_you did_you are_you have_you can_u
  what how why where let_'s lets i_think i_see i_need i_want tell_me try_again look_at that_'s thats well_done good great`);
const ADVERB = `(?:${anyOf('just also always already never still really only even actually literally usually')} )?`;
const HUMAN_VERB =
  anyOf(`said says sed told tells asked asks thinks thought helped helps showed taught teaches wants wanted knows
  knew likes loves hates keeps kept walked came comes called calls texted sits sat took stole borrowed forgot laughed
  explained copied lives joined left went goes got did plays played needs seems seemed struggled struggles understood
  understands answered tried wrote gave picked picks brought is_here is_absent is_sick is_my was_my is_in_my 's_my 's_here`);
const WITH_PERSON =
  anyOf(`with next_to beside behind ask asked asking tell told telling text texted met meet miss helped helping
  help thank beat pick_up let except invite babysit babysitting visit visiting texting than me_and like from for to and call called invited saw`);
const ONLY_PERSON = `(?:${anyOf('sit sits sat sitting')} (?:next to|by|with|beside|behind|near)|${anyOf(
  'play playing played work working worked partnered paired friends talk talking talked speak speaking spoke sleepover',
)} (?:with|to)|play\\w* \\w+ with|me and|ask|asked|told)`;

const ends = (pattern: string): RegExp => new RegExp(` ${pattern} $`);
const starts = (pattern: string): RegExp => new RegExp(`^${pattern} `);

const AFTER_TITLE = ends(anyOf(TITLES));
const AFTER_FIGURE = ends(anyOf('ray line segment side chord angle triangle arc vector ∠ △'));
const AFTER_OFFICE = ends(`(?<!the |a )${anyOf('coach principal nurse officer pastor doctor teacher')}`);
const NO_TITLE = ends(
  `(?:(?:i|you|we|to|will|'ll|not|dont|didnt|a|might|never|thanks|sorry|yes|no|ok|okay|hi|bye) miss|\\d+ ms)`,
);
const AFTER_NAMING = ends(
  `(?:(?:my|his|her|your|ur|full|first|last|middle|real|second|family|'s|(?!its|this)\\w+s) (?:name|nam|naem|names)(?: is| 's| was| iz| s| :)|my names?|(?:first|last|middle) name|(?:surname|nickname)(?: is| 's| :)|name :|me llamo)`,
);
const AFTER_CALLING = ends(
  `(?:calls? me|go by|goes by|known as|named|${anyOf(`${KIN} boy girl kid guy lady someone he she`)}s? (?:is |'s |was )?called|signed)`,
);
const AFTER_SELF = ends(
  `(?:i 'm|im|i am|spelled|spelt|(?:its|'s|is) me(?: ,)?|this is|it 's|its|it is|that 's|thats|that was|is this|is that|is it|are you)`,
);
const AFTER_GREETING = ends(`${GREETING}(?: there| again| so much| a lot)?(?: [,!])?`);
const AFTER_KIN = ends(`(?:${anyOf(KIN)}s?|student|pupil)(?: [,(])?`);
const AFTER_KIN_IS = ends(`(?:my|our) (?:\\w+ )?${anyOf(KIN)} (?:is|'s|was)`);
const AFTER_PRAISE = ends(`${PRAISE}(?: ,)?`);
const AFTER_OPENING = ends(`(?:${OPENING}|${OPENING} (?:ok|okay|so|now|and|alright|right|yes|no|well|but|um)(?: ,)?)`);
const AFTER_CLAUSE = ends(
  `(?:${OPENING}|[,:;(-]|${anyOf('and but so because cos cuz coz bc when if that think sorry lol wait yesterday today then ok okay yeah no oh um sec brb on since said like how what while now says even wish guess maybe until after before where why though')})`,
);
const AFTER_WITH = ends(WITH_PERSON);
const AFTER_ONLY_PERSON = ends(ONLY_PERSON);
const AFTER_AUXILIARY = ends(anyOf("is was can does did has will where_is where_'s"));
const AFTER_ASKING = ends(
  `(?:${OPENING}|,|so|but|and|when|why) ${anyOf('can could did does has is was will would should')}`,
);
const MONTH_NAMES = setOf(MONTHS);
const LANDMARKS = setOf('park lake hill hills river forest beach creek valley woods hall');
const AFTER_TIME_WORD = ends(
  `(?:in|of|during|until|since|last|next|\\d+(?: st| nd| rd| th)?|${anyOf(MONTHS)} (?:,|and|to|or))`,
);
const BEFORE_NAMING = starts(`(?:\\w+ )?(?:is|'s) my (?:\\w+ )?name`);
const BEFORE_BELONGING = starts(
  `'s (?:\\w+ )?${anyOf(`${KIN} house room place party turn class phone laptop computer tablet ipad account birthday idea fault desk notebook`)}`,
);
const BEFORE_STOP = starts(STOP);
const BEFORE_ADDRESS = starts(`(?:, )?${TO_LISTENER}`);
const BEFORE_HUMAN_VERB = starts(
  `${ADVERB}(?:${HUMAN_VERB}|and (?:i|me)|(?:is|was|'s) (?:being|\\w+ing (?:me|us|my|at|over))|(?:from|in) (?:my|next door|school|class))`,
);
const BEFORE_VERB = starts(
  `${ADVERB}(?:${anyOf("is was has had does will can would could should might must wont cant didnt doesnt isnt wasnt hasnt couldnt wouldnt shouldnt both 's 'll here and")}|[a-z]{3,}(?:ed|s))`,
);
const BEFORE_PRONOUN = starts(`(?:, )?(?:and |but |because )?(?:she|he|shes|hes|who)`);
const BEFORE_OBJECT = starts(
  `(?:${anyOf('the a an it them this that these those each all your my me you u we i off up down out be not do have where which')}|\\d\\S*)`,
);
const BEFORE_MATHS_NOUN = starts(
  `(?:'s )?${anyOf('theorem principle paradox diagram diagrams triangle rule law formula method sequence identity constant axiom lemma academy value values plot numerals')}`,
);
const VERB_OR_QUALITY = /Tense|Gerund|Participle|Infinitive|Adverb|Adjective|Modal|Comparative/;

/** A word in its place. `before` and `after` are the keys around it. */
interface Place {
  passage: Passage;
  at: number;
  token: Token;
  before: string;
  after: string;
  next: string;
  isWord: boolean;
  stops: boolean;
  goesOn: boolean;
  describes: boolean;
}

export function cueAt(passage: Passage, at: number): Cue {
  const token = passage.tokens[at];
  if (!token) return { strength: 0 };
  const before = keysBefore(passage, at);
  const after = keysAfter(passage, at);
  const isWord =
    token.class === 'word' || token.class === 'mostly-word' || token.class === 'mostly-name' || token.key === 'may';
  const stops = BEFORE_STOP.test(after);
  // "my brother took it", "hi hope you are well": the word goes on with the sentence.
  const next = passage.tokens[at + 1]?.key ?? '';
  const modal =
    /^(?:will|may)$/.test(token.key) &&
    (/Infinitive|Adverb|\|Verb/.test(lexicon().tagOf(next)) || /^(?:he|she|they|there|help|need|get|go)$/.test(next)) &&
    !BEFORE_HUMAN_VERB.test(after);
  const goesOn =
    !token.capital &&
    (modal ||
      (isWord &&
        BEFORE_OBJECT.test(after) &&
        !(token.class === 'mostly-name' && (/^(?:you|i|we)$/.test(next) || !lexicon().canBeVerb(token.key)))));
  const describes =
    token.class === 'word' &&
    !token.capital &&
    (VERB_OR_QUALITY.test(lexicon().tagOf(token.key)) || /(?:ed|ing|ly|s)$/.test(token.key));

  const place = { passage, at, token, before, after, next, isWord, stops, goesOn, describes };
  return named(place) ?? ruledOut(place) ?? introduced(place) ?? addressed(place) ?? spokenOf(place);
}

/** After "my name is" or a title. */
function named({ token, before, after, next, isWord, goesOn, describes }: Place): Cue | undefined {
  if (AFTER_NAMING.test(before))
    return {
      strength:
        (describes && !lexicon().isListedName(token.key)) || /^(?:spelled|spelt|pronounced|hard|long)$/.test(token.key)
          ? 0
          : 3,
      present: / my /.test(before),
    };
  if (AFTER_TITLE.test(before)) {
    const loose = NO_TITLE.test(before) || (before.endsWith(' miss ') && (goesOn || describes) && next !== "'s");
    if (!loose || (!isWord && token.class !== 'misspelt') || token.capital) return { strength: loose ? 2 : 3 };
  }
  if (BEFORE_NAMING.test(after) && !describes && token.class !== 'word') return { strength: 2, present: true };
  if (AFTER_OFFICE.test(before) && WORD_SURNAMES.has(token.key) && !goesOn) return { strength: 3 };
  return undefined;
}

/** Where a name hardly stands: after an article, in a date, in a term of maths. */
function ruledOut({ passage, at, token, before, after, next, isWord }: Place): Cue | undefined {
  if (/^(?:diagram|theorem)s?$/.test(next)) return { strength: -4 };
  if (DETERMINERS.has(passage.tokens[at - 1]?.key ?? '') && !before.endsWith(' no ')) return { strength: -2 };
  if (
    (BEFORE_MATHS_NOUN.test(after) &&
      (isWord || !after.startsWith("'s") || /^'s (?:theorem|principle|law|axiom|lemma|paradox) /.test(after))) ||
    (isWord && /^[A-Z]{2,3}$/.test(passage.tokens[at + 1]?.text ?? ''))
  )
    return { strength: -2 };
  if (
    !token.capital &&
    (/ (?:i|we|they|he|she) $/.test(before) || (before.endsWith(' you ') && after.startsWith('to ')))
  )
    return { strength: -2 };
  if (
    token.key === 'max' &&
    passage.tokens[at + 1]?.class === 'word' &&
    !BEFORE_VERB.test(after) &&
    !BEFORE_HUMAN_VERB.test(after) &&
    !token.capital
  )
    return { strength: -2 };
  if (token.key === 'ray' && before.endsWith(" 's ") && !/ (?:it|that|he|here|name) 's $/.test(before))
    return { strength: -2 };
  // "from Tinley Park"
  if (token.sentence.story && LANDMARKS.has(token.key) && passage.tokens[at - 1]?.capital) return { strength: -2 };
  if (token.key === 'ray' && /^[a-z]{2} /.test(after) && passage.tokens[at + 1]?.class !== 'grammar')
    return { strength: -2 };
  if (MONTH_NAMES.has(token.key) && (AFTER_TIME_WORD.test(before) || /^\d/.test(after))) return { strength: -2 };
  if (token.key.length <= 3 && !token.capital && AFTER_FIGURE.test(before)) return { strength: -2 };
  if (token.key === 'may' && before.endsWith(' how ')) return { strength: -2 };
  return undefined;
}

/** After "call me", a greeting or a relative. */
function introduced({ token, before, after, isWord, stops, goesOn, describes }: Place): Cue | undefined {
  if (AFTER_CALLING.test(before))
    return {
      strength:
        (describes && !(stops && token.key.length < 5)) || goesOn
          ? 1
          : stops && token.class === 'word' && lexicon().isListedName(token.key)
            ? 3
            : 2,
      present: / me $/.test(before),
    };
  if (AFTER_GREETING.test(before))
    return {
      strength:
        (goesOn && !BEFORE_ADDRESS.test(after)) || describes
          ? 0
          : (isWord || /[,!] $/.test(before)) && !stops && !(BEFORE_ADDRESS.test(after) && !goesOn)
            ? 1
            : 2,
      present: true,
    };
  if (AFTER_KIN.test(before) && !goesOn && !describes) {
    const apposed = stops || BEFORE_VERB.test(after) || BEFORE_HUMAN_VERB.test(after);
    return {
      strength: apposed || (!isWord && token.class !== 'misspelt') ? 2 : 1,
      acquainted: / (?:my|our) /.test(before),
    };
  }
  return undefined;
}

/** Set apart from the sentence, as when someone is spoken to. */
function addressed({ token, before, after, stops, goesOn }: Place): Cue | undefined {
  const opens = AFTER_OPENING.test(before) || / you see (?:, )?$/.test(before);
  if (opens && BEFORE_ADDRESS.test(after) && !goesOn)
    return { strength: after.startsWith(', ') && token.class !== 'word' ? 2 : 1, present: true };
  if (
    opens &&
    after.startsWith(', ') &&
    token.class !== 'word' &&
    / (?:you|your|please|me) /.test(token.sentence.keys) &&
    token.class !== 'misspelt'
  )
    return { strength: 2, present: true };
  if (stops && / , $/.test(before) && !after.startsWith(', '))
    return { strength: AFTER_PRAISE.test(before) ? 2 : 1, present: true };
  if (stops && AFTER_PRAISE.test(before))
    return {
      strength: / (?:well done|job|work|luck) $/.test(before) ? 2 : 1,
      present: !/ (?:is|it|that|this) $/.test(before),
    };
  if (opens && stops)
    return { strength: 1, present: /^[,?] /.test(after) && / (?:you|your) /.test(token.sentence.keys) };
  return undefined;
}

/** As the subject or object of a sentence. */
function spokenOf({ passage, token, before, after, next, isWord, stops, goesOn, describes }: Place): Cue {
  // "can ace do it": a question's subject stands between its two verbs.
  if (token.class !== 'word' && AFTER_ASKING.test(before) && !stops) return { strength: 1 };
  if (goesOn) return { strength: 0, verb: true };
  // "What do you get Anh?"
  if (!passage.byStudent && !isWord && after.startsWith('? ') && / (?:you|your) /.test(token.sentence.keys))
    return { strength: 1 };
  if (AFTER_ONLY_PERSON.test(before))
    return {
      acquainted: / (?:i|me) /.test(before) && !/ (?:ask|asked|told) $/.test(before),
      strength: describes
        ? 0
        : stops || BEFORE_PRONOUN.test(after) || / (?:sit|sits|sat|sitting|me) \w+ (?:to )?$/.test(before)
          ? 2
          : 1,
    };
  if (AFTER_PRAISE.test(before) && !passage.byStudent && /^(?:but|and|now|you) /.test(after)) return { strength: 1 };
  const subject = AFTER_CLAUSE.test(before);
  if (BEFORE_HUMAN_VERB.test(after))
    return {
      strength: subject && !describes && (token.class !== 'misspelt' || !/^(?:did|got|left) /.test(after)) ? 2 : 1,
    };
  // "bex's cat"
  if (next === "'s" && token.class !== 'word' && BEFORE_BELONGING.test(after)) return { strength: 2 };
  if (AFTER_SELF.test(before) || AFTER_KIN_IS.test(before))
    return {
      strength: isWord && !stops && !token.capital && token.class !== 'mostly-name' ? 0 : 1,
      present: / (?:i 'm|im|i am) $/.test(before),
    };
  const likely =
    (subject && BEFORE_VERB.test(after)) ||
    after.startsWith("'s ") ||
    BEFORE_PRONOUN.test(after) ||
    (AFTER_WITH.test(before) && (!isWord || stops || token.capital || !/ (?:to|and) $/.test(before))) ||
    (AFTER_AUXILIARY.test(before) && !isWord);
  return { strength: likely ? 1 : 0 };
}
