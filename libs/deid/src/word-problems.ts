import type { Passage, Sentence } from './passage';
import { toAlternation, KIN, NUMBER_WORDS } from './words/vocabulary';

const NUMBER = String.raw`(?:\d[\d.,]*|${toAlternation(NUMBER_WORDS)})`;
const QUANTITY = new RegExp(` (?!one )${NUMBER} `);
/** A number of things or an amount of money, unlike the bare number in "Ana got 12 too". */
const AMOUNT = new RegExp(
  String.raw` [$£€] \d| (?<!(?:question|number|page|problem|year|grade|room|level|at|this|that|last|next) )(?!one (?:more [.,!?]|more (?:time|try|question|problem|thing) |last |sec |second [.,!] |moment |thing ))${NUMBER} (?:% |of |(?!${toAlternation(
    'and but too as so for on in at to is was like i we you she he it the not when because now today last this st nd rd th pm am lol also wrong right out instead',
  )} )[a-z]+ )`,
);
const ASKS = new RegExp(
  ` (?:how ${toAlternation('many much long old far fast tall high wide heavy big often')}|${toAlternation('calculate determine compute estimate work_out find_the find_how find_both find_each find_their find_his find_her solve_for express')}|what ${toAlternation(
    'fraction percent percentage time day date number ratio age',
  )}|what (?:is|'s|was|are|were|will|would) (?!(?:you|your|it|that|this|up|wrong) )|what (?:does|must|should) s?he need|who (?:has|had|ate|ran|is|got|spent) (?:more|less|fewer|the|\\w+er) |(?:which|what) \\w+ (?:is|has|does|will) )`,
);
const QUOTES = / (?:problem|question|it) (?:says|said|tells us|states) /;
const SUPPOSES = new RegExp(
  String.raw`^ (?:\w+ (?:, )?){0,2}(?:if|suppose|imagine|pretend|say|let 's say|lets say) |${QUOTES.source}`,
);
const COMPARES =
  / (?:twice|times|half) as \w+ (?:\w+ )?as | \d+ (?:\w+ )?(?:more|fewer|less|older|younger) (?:\w+ )?than /;
/** Problems report a character's reasoning in the present tense. Talk of a classmate is mostly in the past. */
const CLAIMS = / (?:says|thinks|claims|writes|rounds|draws|calculates|believes) /;
/** A tutor who talks of someone's model or equation is reading a problem from the screen. */
const EXHIBITS =
  / (?:equation|expression|model|method|rule|pattern|graph|chart|plot|survey|table|diagram|question data|less than|more than) /;
const TRADES = new RegExp(
  ` (?:[=$£€]|${toAlternation(`has had have buys bought sells sold spends spent gives gave gets earns earned eats ate pays paid saves saved
    makes made runs ran walks reads shares needs uses used starts started bakes collects drives travels total each left`)}) `,
);
/** A problem goes on in the present tense: "Now Eli joins. How many each?" */
const ACTS = /^ (?:now|then|next|later) (?:, )?[\w -]{2,30}? [a-z]{3,}s /;
const OWN_LIFE = new RegExp(` (?:i|im|me|my|mine|our|(?:your|ur) ${toAlternation(KIN)}) `);
const SPEAKERS = / (?:we|us|you|your|u|ur) /;
const CLASSROOM = new RegExp(
  ` ${toAlternation(`answer answers homework hw late ago said sorry yesterday last_week last_time in_\\d+_min\\w* years_old lol session sessions muted mute joined joining logged
    correct wrong star stars streak brb wait`)} `,
);
const MATHS = new RegExp(
  String.raw` [=+×÷*^<>%$£] | \d+ x \d| ${toAlternation(`add added adding plus minus subtract subtracted subtracting subtraction take_away
    times multiply multiplied divide divided equals equal sum difference product quotient total answer round rounded
    rounding nearest digit value million millions billion billions thousand thousands solve calculate evaluate simplify
    compute work_out estimate sequence pattern fraction ratio decimal prime factor factors even odd bigger smaller
    greater largest smallest order mean median negative expression equation borrow regroup population power factorial`)} `,
);

/** Every story has one of these, and most turns have none. */
const MAY_TELL = new RegExp(` (?:${NUMBER}|as|than|how) | [$£€] |${ACTS.source}|${EXHIBITS.source}`);

/** Whether the sentence is about a calculation. */
export function isMaths({ keys }: Sentence): boolean {
  return MATHS.test(keys);
}

/** Whether the speaker talks of their own life. */
export function isOwnLife({ keys }: Sentence): boolean {
  return OWN_LIFE.test(keys);
}

/** Marks the sentences that set or retell a word problem. Labels and teachers' notes have none. */
export function markStories({ field, sentences, byStudent }: Passage): void {
  if (field === 'speaker' || field === 'note' || !sentences.some(({ keys }) => MAY_TELL.test(keys))) return;
  const counted = sentences.some(({ keys }) => QUANTITY.test(keys));
  const amounts = sentences.map(({ keys }) => AMOUNT.test(keys));
  const anyAmount = amounts.includes(true);
  const lastQuestion = sentences.findLastIndex(
    ({ keys }) => ASKS.test(keys) || (anyAmount && !SPEAKERS.test(keys) && keys.endsWith('? ')),
  );
  const asks = counted && lastQuestion >= 0 && (anyAmount || !byStudent);
  const tells = sentences.filter((sentence, at) => amounts[at] && isImpersonal(sentence)).length >= 2;
  sentences.forEach((sentence, at) => {
    const { keys } = sentence;
    const amount = amounts[at] ?? false;
    const impersonal = isImpersonal(sentence);
    const chat = CLASSROOM.test(keys);
    sentence.problem = impersonal
      ? (asks && (amount || !chat)) || (tells && (amount || (!byStudent && !chat)))
      : amount && !byStudent && (SUPPOSES.test(keys) || (asks && at <= lastQuestion));
    const retells = byStudent
      ? (amount && (QUOTES.test(keys) || (impersonal && !chat && TRADES.test(keys)))) ||
        (impersonal && COMPARES.test(keys))
      : (amount && !isOwnLife(sentence) && !chat) ||
        (impersonal &&
          (COMPARES.test(keys) ||
            (counted && CLAIMS.test(keys)) ||
            (!chat && at < lastQuestion && ACTS.test(keys)) ||
            (EXHIBITS.test(keys) && !/ (?:yesterday|last (?:week|time)) /.test(keys))));
    sentence.story =
      sentence.problem ||
      retells ||
      ((impersonal || !byStudent) && / how (?:many|much) /.test(keys)) ||
      (impersonal && !byStudent && / how (?:long|far|tall|fast|heavy) /.test(keys));
  });
}

/** Whether the sentence is about neither the speaker nor the listener. */
export function isImpersonal({ keys }: Sentence): boolean {
  return !OWN_LIFE.test(keys) && !SPEAKERS.test(keys);
}
