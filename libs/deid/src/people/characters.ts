import { isImpersonal, isMaths } from '../word-problems';
import { lexicon } from '../words/lexicon';
import type { Mention } from './mentions';

/** Whether a word problem tells of this name. In "you see Ana 5 bags cost $4", the name has no part in the story. */
export function inStory({ token, cue, passage, at }: Mention): boolean {
  if (!token.sentence.story || cue.present) return false;

  const [before, after] = [passage.tokens[at - 1]?.key ?? '', passage.tokens[at + 1]?.key ?? ''];
  // "How many are left Ana?"
  if (
    /^[.?!]?$/.test(after) &&
    !/^(?:than|as|and|or|to|for|with|of|by|is|was|has|named|called|owe|pay|give|in|at|mr|mrs|ms)$/.test(before)
  )
    return token.sentence.problem && after === '.' && isImpersonal(token.sentence);
  if (token.sentence.problem && isImpersonal(token.sentence)) return true;
  return (
    cue.strength > 0 ||
    after === 'and' ||
    passage.text[token.end] === '-' ||
    /^(?:if|that|give|gives|gave|owe|owes|pay|pays|paid|lend|sell|send|does|did|do|of|by|as|and|would|will)$/.test(
      before,
    ) ||
    (/(?:s|ed)$/.test(after) && after !== 'this') ||
    /Tense/.test(lexicon().tagWord(after))
  );
}

export function setsProblem(mentions: Mention[]): boolean {
  return mentions.some(({ token, passage }) => token.sentence.problem && !passage.byStudent);
}

export function charactersIn(mentions: Mention[], problemSet: boolean): Set<string> {
  // Once a whole problem has been set, a student's lone "Kai has 2 dogs" is about someone else.
  const counts = ({ token, passage }: Mention): boolean =>
    token.sentence.problem || !passage.byStudent || !problemSet || isMaths(token.sentence);
  const characters = new Set<string>();
  mentions.forEach((mention, i) => {
    if (!inStory(mention) || !counts(mention)) return;
    characters.add(mention.token.key);
    for (const other of [mentions[i - 1], mentions[i + 1]])
      if (other && isHyphenated(mention, other)) characters.add(other.token.key);
  });
  return characters;
}

function isHyphenated(a: Mention, b: Mention): boolean {
  return a.passage === b.passage && Math.abs(a.at - b.at) === 2 && a.passage.tokens[(a.at + b.at) / 2]?.key === '-';
}
