import { isOrdinaryWord, type Passage, type Token } from '../passage';
import { type Roster, TELLING_ROSTER } from '../roster';
import type { Find } from '../span';
import { lexicon } from '../words/lexicon';
import { BARE_NAMES, toWordSet, WORD_SURNAMES } from '../words/vocabulary';
import { charactersIn, inStory, setsProblem } from './characters';
import { cueAt } from './cues';
import { CERTAIN, ENOUGH, type Mention } from './mentions';
import { standsAsName } from './standing';
import { isOnlyWord, takesObject } from './stray-capitals';
import { AFTER_PRAISE } from './surroundings';

/** In tokens: a name with its particles and hyphens, or a short list of names. */
const LONGEST_NAME = 8;
const PARTICLES = toWordSet('de del la da di du van von der den bin ibn al el le st mc mac');

export interface People {
  finds: Map<Passage, Find[]>;
  /** The keys of the words that follow another name. */
  surnames: Set<string>;
}

/** Decides which words name real people, from all that a conversation shows of each word. */
export function findPeople(byPassage: Mention[][], roster: Roster | undefined): People {
  const mentions = worthDeciding(byPassage);
  const byWord = new Map<string, Mention[]>();
  for (const mention of mentions) {
    const same = byWord.get(mention.token.key);
    if (same) same.push(mention);
    else byWord.set(mention.token.key, [mention]);
  }
  const characters = charactersIn(mentions, byPassage.some(setsProblem));
  const named = new Map<Token, Pick<Find, 'doubt' | 'kept'>>();
  const decide = (same: Mention[]): void => {
    for (const [{ token }, verdict] of verdictsOn(same, characters, roster)) named.set(token, verdict);
  };
  byWord.forEach(decide);

  const surnames = new Set<string>();
  const isRemoved = (token: Token | undefined): boolean =>
    token !== undefined && named.has(token) && !named.get(token)?.kept;
  const grown = new Set<string>();
  const grow = (mention: Mention): void => {
    mention.score = Math.max(mention.score, ENOUGH + 1);
    if (!isRemoved(mention.token)) grown.add(mention.token.key);
    named.set(mention.token, {});
  };
  mentions.forEach((mention, i) => {
    const last = mentions[i - 1];
    if (last?.passage !== mention.passage || !(named.has(last.token) || named.has(mention.token))) return;
    const between = mention.passage.text.slice(last.token.end, mention.token.start);
    if (
      isRemoved(last.token) &&
      /^(?:-| | \p{Lu}\.? )$/u.test(between) &&
      continuesName(last, mention, mentions[i + 1])
    ) {
      surnames.add(mention.token.key);
      grow(mention);
    } else if (
      isRemoved(last.token) &&
      /^(?:,| and|, and| &| or|,? not) $/.test(between) &&
      joinsList(last, mention) &&
      !characters.has(mention.token.key)
    ) {
      grow(mention);
    } else if (
      isRemoved(mention.token) &&
      /^[ -]$/.test(between) &&
      (last.token.capital
        ? last.token.class !== 'public' &&
          (between === '-' || !(isOnlyWord(last.token) || AFTER_PRAISE.test(` ${last.token.key} `)))
        : last.token.class === 'unknown' ||
          (between === '-' && lexicon().isListedName(last.token.key)) ||
          ((last.token.class === 'mostly-name' || BARE_NAMES.has(last.token.key)) &&
            last.cue.strength >= 0 &&
            !last.cue.verb)) &&
      !inStory(last)
    ) {
      surnames.add(mention.token.key);
      grow(last);
    } else if (
      isRemoved(mention.token) &&
      between === ' and ' &&
      last.cue.strength >= 0 &&
      joinsList(mention, last) &&
      !characters.has(last.token.key)
    ) {
      grow(last);
    }
  });
  for (const key of grown) {
    for (const mention of byWord.get(key) ?? [])
      if (usedAsName(mention) && !characters.has(key)) named.set(mention.token, {});
  }

  const finds = new Map<Passage, Find[]>();
  for (const { passage, token } of mentions) {
    const verdict = named.get(token);
    if (!verdict) continue;
    if (!finds.has(passage)) finds.set(passage, []);
    finds.get(passage)?.push({ start: token.start, end: token.end, kind: 'name', ...verdict });
  }
  return { finds, surnames };
}

/** The mentions of words that somewhere come close to being a name, or stand near one. Most words do neither. */
function worthDeciding(byPassage: Mention[][]): Mention[] {
  const keys = new Set<string>();
  for (const mentions of byPassage) {
    let reach = -1;
    mentions.forEach(({ at, token, score }, i) => {
      if (score >= ENOUGH - 1) {
        reach = at + LONGEST_NAME;
        keys.add(mentions[i - 1]?.token.key ?? '');
      }
      if (at <= reach) keys.add(token.key);
    });
  }
  const worth: Mention[] = [];
  for (const mentions of byPassage)
    for (const mention of mentions) if (keys.has(mention.token.key)) worth.push(mention);
  return worth;
}

function verdictsOn(
  same: Mention[],
  characters: ReadonlySet<string>,
  roster: Roster | undefined,
): [Mention, Pick<Find, 'doubt' | 'kept'>][] {
  const best = same.reduce((a, b) => (b.score > a.score ? b : a));
  if (best.score < ENOUGH - 1) return [];
  if (best.score < ENOUGH) {
    const near = same.filter((mention) => mention.score === ENOUGH - 1 && mention.token.class === 'unknown');
    return same.some(inStory) ? [] : near.map((mention) => [mention, { doubt: 'in no word list', kept: true }]);
  }
  const all = (verdict: Pick<Find, 'doubt' | 'kept'>): [Mention, Pick<Find, 'doubt' | 'kept'>][] =>
    same.filter(usedAsName).map((mention) => [mention, verdict]);
  if (
    !characters.has(best.token.key) ||
    !same.some(
      (mention) =>
        inStory(mention) &&
        (usedAsName(mention) || !isOrdinaryWord(mention.token) || BARE_NAMES.has(mention.token.key)),
    )
  ) {
    return all(
      best.score > ENOUGH
        ? {}
        : { doubt: best.cue.strength > 0 ? 'stands where a name could' : 'a name with no other sign of a person' },
    );
  }
  // Tutors put their students into problems, so someone known to be real is renamed there too.
  const onRoster = roster?.words.has(best.token.key) ?? false;
  const takesPart = same.some(
    ({ cue, score }) => score >= CERTAIN || (cue.present && cue.strength >= 2 && score > ENOUGH),
  );
  if (takesPart || (onRoster && (roster?.words.size ?? 0) <= TELLING_ROSTER)) return all({});
  const namesakes = same.filter(({ token, cue, score }) => !token.sentence.story && score >= ENOUGH && cue.acquainted);
  if (namesakes.length > 0)
    return namesakes.map((mention) => [mention, { doubt: 'also a character in a word problem' }]);
  if (onRoster) return all({ doubt: 'on the roster, but a character in a word problem', kept: true });
  return same.some(({ token }) => token.sentence.problem)
    ? []
    : all({ doubt: 'a person, or a character in a word problem', kept: true });
}

/** Whether this place uses a known person's name as a name: "Mark is here", not "mark the point". */
function usedAsName({ passage, at, token, cue, score, plain }: Mention): boolean {
  if (plain && score < ENOUGH) {
    const read = cueAt(passage, at);
    return read.strength > 1 || standsAsName(passage, at, read, true);
  }
  // A speaker's initials may also be a line segment.
  if (score < ENOUGH && token.key.length < 4 && token.class !== 'name' && /^[A-Z]+$/.test(token.text))
    return cue.strength > 0;
  if (score >= ENOUGH || !isOrdinaryWord(token)) return true;
  if (cue.strength < 0) return false;
  if (token.class !== 'mostly-name' && cue.strength < 1 && takesObject(passage, at)) return false;
  return (
    token.capital ||
    cue.strength > 0 ||
    standsAsName(passage, at, cue, true) ||
    (!cue.verb &&
      (token.class === 'public-or-name' ||
        token.class === 'mostly-name' ||
        (token.sentence.story && /^\p{Lu}/u.test(token.text))))
  );
}

function continuesName(first: Mention, { token, cue, passage, at }: Mention, next: Mention | undefined): boolean {
  if (passage.field === 'speaker') return true;
  if (passage.text[token.start - 1] === '-' && lexicon().isListedName(token.key)) return true;
  if (token.class === 'grammar')
    return !/^-|-$/.test(passage.text.slice(token.start - 1, token.end + 1)) && !passage.tokens[at + 1]?.class;
  if (PARTICLES.has(token.key)) return next?.at === at + 1;
  const announced = first.cue.strength === 3 && !passage.tokens[at + 1]?.class;
  if (isOnlyWord(token) && !announced) return false;
  // "Thanks Ana Mark the point", unlike "I gave Ana Cook the pen".
  if (
    first.cue.strength < 3 &&
    isOrdinaryWord(token) &&
    takesObject(passage, at) &&
    (first.cue.present || !(token.class === 'mostly-name' || WORD_SURNAMES.has(token.key)))
  )
    return false;
  if (token.capital) return token.class !== 'public' || lexicon().isListedName(token.key);
  // Someone who gives the first name a capital gives the surname one.
  if (first.token.capital && !/^\p{Lu}/u.test(token.text) && isOrdinaryWord(token)) return false;
  if (token.class === 'name' || token.class === 'unknown') return true;
  const closes =
    !passage.tokens[at + 1]?.class ||
    /^(?:and|but|is|was|has|from|in|on|at|for|who|too|just|said|btw|lol|here|please)$/.test(
      passage.tokens[at + 1]?.key ?? '',
    );
  if (WORD_SURNAMES.has(token.key) && (closes || first.cue.strength >= 2) && !cue.verb) return true;
  if (token.class === 'misspelt') return closes && (first.cue.strength >= 2 || lexicon().isListedName(token.key));
  if (cue.verb || !lexicon().isListedName(token.key)) return false;
  if (token.class === 'word' && passage.tokens[at + 1]?.class && /PastTense/.test(lexicon().tagWord(token.key)))
    return false;
  // Take the word for a surname if a verb follows it, or if it is a rare noun, which seldom follows a name otherwise.
  if (/^(?:is|was|has|said)$/.test(passage.tokens[at + 1]?.key ?? '') && !first.cue.verb)
    return !/Tense/.test(lexicon().tagWord(token.key));
  if (!lexicon().isBasicWord(token.key) && !/(?:s|ed|ing|ly)$/.test(token.key)) return true;
  return (
    token.class === 'mostly-name' ||
    (closes &&
      (first.cue.strength === 3 || token.class !== 'word' || /LastName/.test(lexicon().tagWord(token.key))) &&
      (first.cue.present === true || !/s$/.test(token.key)))
  );
}

function joinsList(first: Mention, { token, cue }: Mention): boolean {
  return (
    !cue.verb &&
    first.token.capital === token.capital &&
    (token.class === 'unknown' ||
      (token.class === 'misspelt' && lexicon().guessGender(token.key) !== 'unknown') ||
      token.class === 'mostly-name' ||
      token.class === 'public-or-name' ||
      BARE_NAMES.has(token.key))
  );
}
