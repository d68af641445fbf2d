import type { Passage, Token } from '../passage';
import type { Roster } from '../roster';
import type { Find } from '../span';
import { lexicon } from '../words/lexicon';
import { setOf } from '../words/vocabulary';
import { CERTAIN, ENOUGH, isOrdinaryWord, type Mention } from './mentions';

/** A roster with more words than this has most first names, so a character's being on it says little. */
const TELLING_ROSTER = 2000;
const PARTICLES = setOf('de del la da di du van von der den bin ibn al el le st mc mac');

export interface People {
  finds: Map<Passage, Find[]>;
  /** The keys of the words that follow another name. */
  surnames: Set<string>;
}

/** Decides which words name real people, from all that a conversation shows of each word. */
export function findPeople(mentions: Mention[], roster: Roster | undefined): People {
  const byWord = new Map<string, Mention[]>();
  for (const mention of mentions) {
    const same = byWord.get(mention.token.key);
    if (same) same.push(mention);
    else byWord.set(mention.token.key, [mention]);
  }
  const named = new Map<Token, Pick<Find, 'doubt' | 'kept'>>();
  const decide = (same: Mention[]): void => {
    for (const [{ token }, verdict] of verdictsOn(same, roster)) named.set(token, verdict);
  };
  byWord.forEach(decide);

  const surnames = new Set<string>();
  const isRemoved = (token: Token | undefined): boolean => token !== undefined && named.has(token) && !named.get(token)?.kept;
  const grown = new Set<string>();
  const grow = (mention: Mention): void => {
    mention.score = Math.max(mention.score, ENOUGH + 1);
    if (!isRemoved(mention.token)) grown.add(mention.token.key);
    named.set(mention.token, {});
  };
  mentions.forEach((mention, i) => {
    const last = mentions[i - 1];
    if (last?.passage !== mention.passage) return;
    const between = mention.passage.text.slice(last.token.end, mention.token.start);
    if (isRemoved(last.token) && /^(?:-| | \p{Lu}\.? )$/u.test(between) && continuesName(last, mention, mentions[i + 1])) {
      surnames.add(mention.token.key);
      grow(mention);
    } else if (isRemoved(last.token) && /^(?:,| and|, and| &| or) $/.test(between) && joinsList(last, mention) && !byWord.get(mention.token.key)?.some(inStory)) {
      grow(mention);
    } else if (isRemoved(mention.token) && /^[ -]$/.test(between) && (last.token.capital ? last.token.class !== 'public' : last.token.class === 'unknown' || last.token.class === 'mostly-name' && last.cue.strength > 0) && !inStory(last)) {
      surnames.add(mention.token.key);
      grow(last);
    }
  });
  for (const key of grown) {
    for (const mention of byWord.get(key) ?? []) if (usedAsName(mention) && !byWord.get(key)?.[0]?.token.sentence.story) named.set(mention.token, {});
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

function inStory({ token, cue }: Mention): boolean {
  return token.sentence.story && !cue.present;
}

function verdictsOn(same: Mention[], roster: Roster | undefined): [Mention, Pick<Find, 'doubt' | 'kept'>][] {
  const best = same.reduce((a, b) => (b.score > a.score ? b : a));
  if (best.score < ENOUGH) {
    const near = same.filter((mention) => mention.score === ENOUGH - 1 && mention.token.class === 'unknown');
    return same.some(inStory) ? [] : near.map((mention) => [mention, { doubt: 'in no word list', kept: true }]);
  }
  const all = (verdict: Pick<Find, 'doubt' | 'kept'>): [Mention, Pick<Find, 'doubt' | 'kept'>][] => same.filter(usedAsName).map((mention) => [mention, verdict]);
  if (!same.some((mention) => inStory(mention) && (usedAsName(mention) || !isOrdinaryWord(mention.token)))) {
    return all(best.score > ENOUGH ? {} : { doubt: best.cue.strength > 0 ? 'stands where a name could' : 'a name with no other sign of a person' });
  }
  // Tutors put their students into problems, so someone known to be real is renamed there too.
  const onRoster = roster?.words.has(best.token.key) ?? false;
  const takesPart = same.some(({ cue, score }) => score >= CERTAIN || (cue.present && cue.strength >= 2 && score > ENOUGH));
  if (takesPart || (onRoster && (roster?.words.size ?? 0) <= TELLING_ROSTER)) return all({});
  const namesakes = same.filter(({ token, cue, score }) => !token.sentence.story && score >= ENOUGH && cue.strength >= 2 && / (?:my|our) /.test(token.sentence.keys) && !/ (?:mistake|answer|solution|calculation)/.test(token.sentence.keys));
  if (namesakes.length > 0) return namesakes.map((mention) => [mention, { doubt: 'also a character in a word problem' }]);
  return onRoster ? all({ doubt: 'on the roster, but a character in a word problem', kept: true }) : [];
}

/** Whether this place uses a known person's name as a name: "Mark is here", not "mark the point". */
function usedAsName({ token, cue, score }: Mention): boolean {
  if (score >= ENOUGH || !isOrdinaryWord(token)) return true;
  if (cue.strength < 0) return false;
  return token.capital || cue.strength > 0 || (!cue.verb && (token.class === 'public-or-name' && token.key !== 'may' || token.class === 'mostly-name' || (token.sentence.story && /^\p{Lu}/u.test(token.text))));
}

function continuesName(first: Mention, { token, cue, passage, at }: Mention, next: Mention | undefined): boolean {
  if (passage.field === 'speaker') return true;
  if (PARTICLES.has(token.key)) return next?.at === at + 1;
  if (token.capital) return token.class !== 'public' || lexicon().isListedName(token.key);
  // Someone who gives the first name a capital gives the surname one.
  if (first.token.capital && !/^\p{Lu}/u.test(token.text) && isOrdinaryWord(token)) return false;
  if (token.class === 'name' || token.class === 'unknown') return true;
  const closes = !passage.tokens[at + 1]?.class || /^(?:and|but|is|from|in|said|btw|lol|here)$/.test(passage.tokens[at + 1]?.key ?? '');
  if (token.class === 'misspelt') return closes && first.cue.strength >= 2;
  if (cue.verb || !lexicon().isListedName(token.key)) return false;
  return token.class === 'mostly-name' || (closes && (first.cue.strength === 3 || token.class !== 'word' || /LastName/.test(lexicon().tagOf(token.key))) && (first.cue.present === true || !/s$/.test(token.key)));
}

function joinsList(first: Mention, { token, cue }: Mention): boolean {
  return !cue.verb && first.token.capital === token.capital && (token.class === 'unknown' || token.class === 'mostly-name' || token.class === 'public-or-name');
}
