import type { Passage, Sentence } from './passage';
import { anyOf, NUMBER_WORDS } from './words/vocabulary';

const NUMBER = String.raw`(?:\d[\d.,]*|${anyOf(NUMBER_WORDS)})`;
const QUANTITY = new RegExp(` (?!one )${NUMBER} `);
/** A number of things or an amount of money, unlike the bare number in "Ana got 12 too". */
const AMOUNT = new RegExp(
  String.raw` [$£€] \d| (?<!(?:question|number|page|problem|year|grade|room|level|at|this|that|last|next) )${NUMBER} (?:% |of |(?!${anyOf(
    'and but too as so for on in at to is was like i we you she he it the not when because now today last this st nd rd th pm am lol also wrong right out instead',
  )} )[a-z]+ )`,
);
const ASKS = new RegExp(
  ` (?:how ${anyOf('many much long old far fast tall high wide heavy big often')}|${anyOf('calculate determine compute estimate work_out find_the find_how express')}|what ${anyOf(
    'fraction percent percentage time day date number ratio age',
  )}|what (?:is|'s|was|are|were|will|would) (?!(?:you|your|it|that|this|up|wrong) )|who (?:has|had|ate|ran|is|got|spent) (?:more|less|fewer|the|\\w+er) |which \\w+ (?:is|has) )`,
);
const SUPPOSES = /^ (?:\w+ (?:, )?){0,2}(?:if|suppose|imagine|pretend|say|let 's say|lets say) |(?:problem|question|it) (?:says|said|tells us)/;
const OWN_LIFE = / (?:i|im|me|my|mine|our) /;
const SPEAKERS = / (?:we|us|you|your|u|ur) /;
const CLASSROOM = new RegExp(
  ` ${anyOf(`answer answers homework hw late ago said says told thinks sorry lol session muted mute joined joining logged
    correct wrong star stars streak brb`)} `,
);
const MATHS = new RegExp(
  String.raw` [=+×÷*^<>%$£] | \d+ x \d| ${anyOf(`add added adding plus minus subtract subtracted subtracting subtraction take_away
    times multiply multiplied divide divided equals equal sum difference product quotient total answer round rounded
    rounding nearest digit value million millions billion billions thousand thousands solve calculate evaluate simplify
    compute work_out estimate sequence pattern fraction ratio decimal prime factor factors even odd bigger smaller
    greater largest smallest order mean median negative expression equation borrow regroup population`)} `,
);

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
  if (field === 'speaker' || field === 'note') return;
  const counted = sentences.some(({ keys }) => QUANTITY.test(keys));
  const amounts = sentences.map(({ keys }) => AMOUNT.test(keys));
  const anyAmount = amounts.includes(true);
  const lastQuestion = sentences.findLastIndex(({ keys }) => ASKS.test(keys) || (anyAmount && !SPEAKERS.test(keys) && keys.endsWith('? ')));
  const plainAmounts = sentences.filter(({ keys }, at) => amounts[at] && !OWN_LIFE.test(keys) && !SPEAKERS.test(keys)).length;
  const isProblem = (counted && lastQuestion >= 0 && (anyAmount || !byStudent)) || plainAmounts >= 2;
  sentences.forEach((sentence, at) => {
    const { keys } = sentence;
    const amount = amounts[at] ?? false;
    const impersonal = !OWN_LIFE.test(keys) && !SPEAKERS.test(keys);
    if (amount && SUPPOSES.test(keys) && !byStudent) sentence.story = true;
    else if (isProblem) sentence.story = (impersonal && (amount || !CLASSROOM.test(keys))) || (amount && !byStudent && at <= lastQuestion);
    else if (amount) sentence.story = !OWN_LIFE.test(keys) && !CLASSROOM.test(keys) && (impersonal || !byStudent);
    else sentence.story = impersonal && / how (?:many|much) /.test(keys);
  });
}
