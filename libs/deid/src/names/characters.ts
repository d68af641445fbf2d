import type { Rule } from '../rule';
import { isImpersonal, isMaths } from '../word-problems';
import { lexicon } from '../words/lexicon';
import type { Mention } from './mentions';

/** What the whole lesson shows about its word problems and its people. */
export interface Cast {
  /** A tutor has set a whole problem. */
  problemSet: boolean;
  /** Several people are spoken to, as in a class. */
  crowded: boolean;
}

/** A reason to take a word problem's character for a real person after all. */
export interface Reality extends Rule {
  fits(mentions: Mention[], cast: Cast): boolean;
}

const BEFORE_ACTOR =
  /^(?:if|that|give|gives|gave|owe|owes|pay|pays|paid|lend|sell|send|does|did|do|of|by|as|and|would|will)$/;
const BEFORE_LAST_WORD = /^(?:than|as|and|or|to|for|with|of|by|is|was|has|named|called|owe|pay|give|in|at|mr|mrs|ms)$/;
const OWNS_OR_TRADES =
  /^(?:'s \w+ )?(?:\w+ )?(?:has|had|have|buys?|bought|sells?|sold|spen[dt]s?|earn\w*|eats?|ate|pays?|paid|save[sd]?|makes?|runs?|ran|walk\w*|reads?|bake[sd]?|collect\w*|drives?|drove|needs?|wants|gives|cuts?|drew|is making) /;

/** Whether a word problem tells of this name. In "you see Ana 5 bags cost $4", the name has no part in the story. */
export function isInStory({ token, cue, passage, previous, next }: Mention): boolean {
  if (!token.sentence.story || cue?.shows === 'present') return false;
  const stated = token.sentence.problem && isImpersonal(token.sentence);
  // "How many are left Ana?"
  if (/^[.?!]?$/.test(next) && !BEFORE_LAST_WORD.test(previous)) return stated && next === '.';
  return (
    stated ||
    cue !== undefined ||
    next === 'and' ||
    passage.text[token.end] === '-' ||
    BEFORE_ACTOR.test(previous) ||
    (/(?:s|ed)$/.test(next) && next !== 'this') ||
    /Tense/.test(lexicon().tagWord(next))
  );
}

export function isCharacter(mentions: Mention[], { problemSet }: Cast): boolean {
  return mentions.some((mention) => {
    const { token, passage, ordinary, veto } = mention;
    // Once a whole problem has been set, a student's lone "Kai has 2 dogs" is about someone else.
    const counts = token.sentence.problem || !passage.byStudent || !problemSet || isMaths(token.sentence);
    return counts && !(ordinary && veto && !token.capital) && isInStory(mention);
  });
}

const isStated = ({ token, passage }: Mention): boolean =>
  token.sentence.problem && isImpersonal(token.sentence) && passage.sentences.length > 1;

export const REALITIES: Reality[] = [
  {
    name: 'takes-part',
    takes: 'T: Hi {Omar}!\nT: {Omar} has 5 pens and loses 2. How many are left?',
    leaves: 'T: Omar has 5 pens and loses 2. How many are left?',
    fits: (mentions: Mention[], { crowded }: Cast): boolean => {
      const least = !crowded && mentions.some(isStated) ? 2 : 1;
      return mentions.some(({ cue, veto }) => !veto && cue?.shows === 'present' && cue.weight >= least);
    },
  },
  {
    name: 'has-spoken',
    takes: 'T: What {Tomas} was asking is if we have 8 slices, how many are left?',
    leaves: 'T: Tomas said that he has 8 slices. He eats 3. How many are left?',
    fits: (mentions) =>
      !mentions.some(isStated) && mentions.some(({ cue, veto }) => !veto && cue?.shows === 'credited'),
  },
  {
    name: 'one-of-a-class',
    takes: 'T: Hi {Ana}.\nT: Hi {Ben}.\nT: Hi {Cleo}.\nT: So {Omar} wrote 4 groups of 6.',
    leaves: 'T: So Omar wrote 4 groups of 6.',
    fits: (mentions, { crowded }) =>
      crowded &&
      !mentions.some(
        (mention) =>
          isStated(mention) ||
          (isInStory(mention) && isImpersonal(mention.token.sentence) && OWNS_OR_TRADES.test(mention.after)),
      ),
  },
];
