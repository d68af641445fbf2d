import { normalizeWord } from '../passage';
import { lexicon } from '../words/lexicon';
import { hasCaseless } from '../words/scripts';
import { SHORT_NAMES, toWordSet } from '../words/vocabulary';

const ROLE_WORDS =
  toWordSet(`tutor teacher student students pupil learner speaker participant guest host user assistant instructor
  mentor coach parent child unknown unidentified system bot ai ss st stu tchr ta interviewer facilitator group room ipad
  iphone phone laptop galaxy zoom math maths multiple human model agent tutee educator observer male female phd jr`);
const PRONOUNS = /\bhe\W{1,3}(?:him|they)/gi;

/** The keys of the words of a speaker's label that name someone: all but roles and grammar. */
export function listLabelNames(label: string): string[] {
  const words = label.replace(PRONOUNS, '').replace(/['’]s\b/gi, '');
  return (words.match(/[\p{L}\p{M}]+(?:['’]\p{L}+)*/gu) ?? [])
    .filter((word) => !hasCaseless(word))
    .map(normalizeWord)
    .filter((key) => isLabelName(key));
}

export function isLabelName(key: string): boolean {
  return lexicon().classifyWord(key) === 'grammar' ? SHORT_NAMES.has(key) : !ROLE_WORDS.has(key);
}
