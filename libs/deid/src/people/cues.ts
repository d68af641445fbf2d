import { keysAfter, keysBefore, type Passage } from '../passage';
import { lexicon } from '../words/lexicon';
import { BARE_NAMES, LESSON_VERBS, WORD_SURNAMES } from '../words/vocabulary';
import {
  AFTER_ASKING,
  AFTER_AUXILIARY,
  AFTER_CALLING,
  AFTER_CLAUSE,
  AFTER_GREETING,
  AFTER_KIN,
  AFTER_KIN_IS,
  AFTER_NAMING,
  AFTER_OFFICE,
  AFTER_ONLY_PERSON,
  AFTER_OPENING,
  AFTER_PRAISE,
  AFTER_SELF,
  AFTER_TITLE,
  AFTER_WITH,
  BEFORE_ADDRESS,
  BEFORE_BELONGING,
  BEFORE_HUMAN_VERB,
  BEFORE_NAMING,
  BEFORE_OBJECT,
  BEFORE_PRONOUN,
  BEFORE_STOP,
  BEFORE_VERB,
  FAMOUS_PAIRS,
  NO_TITLE,
  VERB_OR_QUALITY,
} from './surroundings';
import type { Cue, WordContext } from './place';
import { ruledOut } from './ruled-out';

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
    (/Infinitive|Adverb|\|Verb/.test(lexicon().tagWord(next)) ||
      /^(?:he|she|they|there|help|need|get|go)$/.test(next)) &&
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
    (VERB_OR_QUALITY.test(lexicon().tagWord(token.key)) || /(?:ed|ing|ly|s)$/.test(token.key));

  const place = { passage, at, token, before, after, next, isWord, stops, goesOn, describes };
  const famous =
    FAMOUS_PAIRS.has(`${token.key}_${next}`) || FAMOUS_PAIRS.has(`${passage.tokens[at - 1]?.key}_${token.key}`);
  if (famous && !/ name | im | i (?:'m|am) /.test(before)) return { strength: -4 };
  return named(place) ?? ruledOut(place) ?? introduced(place) ?? addressed(place) ?? findSpokenCue(place);
}

/** After "my name is" or a title. */
function named({ token, before, after, next, isWord, goesOn, describes }: WordContext): Cue | undefined {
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

/** After "call me", a greeting or a relative. */
function introduced({ token, before, after, isWord, stops, goesOn, describes }: WordContext): Cue | undefined {
  if (AFTER_CALLING.test(before))
    return {
      strength:
        (describes && !(stops && token.key.length < 5)) || goesOn
          ? 1
          : stops &&
              token.class === 'word' &&
              (lexicon().isListedName(token.key) || token.capital || / me $/.test(before))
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
function addressed({ passage, token, before, after, next, stops, goesOn }: WordContext): Cue | undefined {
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
  // "good ana divide it by 2"
  if (
    !passage.byStudent &&
    token.class !== 'word' &&
    token.class !== 'mostly-word' &&
    LESSON_VERBS.has(next) &&
    BEFORE_OBJECT.test(after.slice(next.length + 1)) &&
    !token.sentence.problem &&
    (opens || AFTER_PRAISE.test(before))
  )
    return { strength: 1, present: true };
  if (opens && stops)
    return { strength: 1, present: /^[,?] /.test(after) && / (?:you|your) /.test(token.sentence.keys) };
  return undefined;
}

/** As the subject or object of a sentence. */
function findSpokenCue({ passage, token, before, after, next, isWord, stops, goesOn, describes }: WordContext): Cue {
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
  if (
    AFTER_PRAISE.test(before) &&
    !passage.byStudent &&
    /^(?:but|and|now|you|one more|next|last one|time to|here) /.test(after)
  )
    return { strength: 1 };
  const subject = AFTER_CLAUSE.test(before);
  if (BEFORE_HUMAN_VERB.test(after))
    return {
      strength: subject && !describes && (token.class !== 'misspelt' || !/^(?:did|got|left) /.test(after)) ? 2 : 1,
    };
  // "bex's cat"
  if (next === "'s" && token.class !== 'word' && BEFORE_BELONGING.test(after)) return { strength: 2 };
  if (AFTER_SELF.test(before) || AFTER_KIN_IS.test(before))
    return {
      strength:
        isWord &&
        !stops &&
        !token.capital &&
        token.class !== 'mostly-name' &&
        !(BARE_NAMES.has(token.key) && (WORD_SURNAMES.has(next) || /^(?:by the way|btw) /.test(after)))
          ? 0
          : 1,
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
