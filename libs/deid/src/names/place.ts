import type { Lesson } from '../lesson';
import { isOrdinaryWord, keysAfter, keysBefore, type Passage, type Token } from '../passage';
import type { Rule } from '../rule';
import { lexicon } from '../words/lexicon';
import { BEFORE_HUMAN_VERB, BEFORE_KIN, BEFORE_OBJECT, BEFORE_STOP, AFTER_OPENING } from './phrases';

/** A word where it stands, as the rules read it. */
export interface Place {
  lesson: Lesson;
  passage: Passage;
  at: number;
  token: Token;
  /** The keys around it, as `keysBefore` and `keysAfter` give them, and the nearest one on each side. */
  before: string;
  after: string;
  previous: string;
  next: string;
  /** The dictionary has it. */
  ordinary: boolean;
  /** It opens or closes a sentence or a clause. */
  opens: boolean;
  stops: boolean;
  /** It reads as a verb with its object: "mark the point". */
  verb: boolean;
  /** It reads as a verb or an adjective by its form: "my brother took", "hi lovely". */
  describes: boolean;
}

/** What the words around a word say of it. */
export interface Cue extends Rule {
  /** 3: only a name stands here. 2: mostly a name. 1: a name often does. Below 0: a name hardly can. */
  weight: number;
  /**
   * `present`: spoken to, or the speaker's own name. `credited`: has said or thought something about the work.
   * `acquainted`: someone whom the speaker knows. Each sets a person apart from a word problem's character.
   */
  shows?: 'present' | 'credited' | 'acquainted';
  fits(place: Place): boolean;
}

/** "give grace a chance", "thanks mark the answer is 4" */
const TAKES_PERSON = /^(?:give|gave|giving|tell|told|ask|asked|show|with|for|from|than|thanks)$/;
const VERB_OR_QUALITY = /Tense|Gerund|Participle|Infinitive|Adverb|Adjective|Modal|Comparative/;

export function readPlace(lesson: Lesson, passage: Passage, at: number): Place {
  const token = passage.tokens[at]!;
  const [before, after] = [keysBefore(passage, at), keysAfter(passage, at)];
  const [previous, next] = [passage.tokens[at - 1]?.key ?? '', passage.tokens[at + 1]?.key ?? ''];
  const ordinary = isOrdinaryWord(token);
  const plain = ordinary && !token.capital;
  return {
    lesson,
    passage,
    at,
    token,
    before,
    after,
    previous,
    next,
    ordinary,
    opens: AFTER_OPENING.test(before),
    stops: BEFORE_STOP.test(after),
    verb: plain && isVerb(token, after) && !TAKES_PERSON.test(previous),
    describes:
      plain &&
      token.class === 'word' &&
      (VERB_OR_QUALITY.test(lexicon().tagWord(token.key)) || /(?:ed|ing|ly|s)$/.test(token.key)),
  };
}

function isVerb({ key, class: kind }: Token, after: string): boolean {
  if (key === 'will' || key === 'may')
    return (
      !/^(?:[^a-z]|(?:and|is|was|has|can|what|how|why) |(?:do|did|are|were) you )/.test(after) &&
      !BEFORE_HUMAN_VERB.test(after)
    );
  if (key === 'hope') return /^(?:you|u|it|that|this|so|the|your|i|we|to|all|not) /.test(after);
  return BEFORE_OBJECT.test(after) && !BEFORE_KIN.test(after) && (kind === 'word' || lexicon().canBeVerb(key));
}
