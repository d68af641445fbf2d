import type { ModelSpan } from '@tutorgauge/domain';
import type { Lesson } from '../lesson';
import { forEachPaced } from '../pacing';
import type { Passage, Token } from '../passage';
import type { Find } from '../span';
import { lexicon } from '../words/lexicon';
import { LESSON_WORDS, SHORT_NAMES } from '../words/vocabulary';
import { type Cast, isCharacter, isInStory, REALITIES } from './characters';
import { isLabelName } from './labels';
import { ENOUGH, isOnlyWord, listMentions, type Mention, readMention } from './mentions';
import { NEIGHBOURS } from './neighbours';
import { WEIGHTS } from './weights';

type Verdict = Pick<Find, 'rule' | 'doubt' | 'kept'>;
type Verdicts = Map<Token, [Mention, Verdict]>;

export interface Names {
  names: Map<Passage, Find[]>;
  surnames: Set<string>;
}

/** A lesson in which so many people are spoken to is a class. */
const CROWD = 3;
/** The words of a name with its particles, or of a list, that are followed from one name. */
const LONGEST_CHAIN = 8;
/** The characters between two such words, as in ", and ". */
const LONGEST_GAP = 6;
const BEFORE_PERSON = /^(?:its|with|from|than|ask|tell|blame)$/;

/** Decides which words name real people, from all that the lesson shows of each word. */
export async function resolveNames(
  lesson: Lesson,
  details: ReadonlyMap<Passage, Find[]>,
  modelSpans: ReadonlyMap<string, ModelSpan[]>,
): Promise<Names> {
  const spoken = lesson.passages.filter(({ field }) => field !== 'speaker');
  const words = new Map<string, Mention[]>();
  await forEachPaced(spoken, (passage) => {
    for (const mention of listMentions(lesson, passage, details.get(passage) ?? [], modelSpans.get(passage.text)))
      append(words, mention.token.key, mention);
  });
  const cast = readCast(spoken, words);
  const verdicts: Verdicts = new Map();
  const characters = new Set<string>();
  for (const [key, mentions] of words) {
    const decide = decideWord(mentions, cast, characters);
    for (const mention of mentions) {
      const verdict = decide(mention) ?? spareWord(mention, lesson.isKnown(key));
      if (verdict) verdicts.set(mention.token, [mention, verdict]);
    }
  }
  const surnames = addNeighbours(lesson, verdicts, characters);
  addOtherUses(lesson, spoken, verdicts, characters);

  const names = new Map<Passage, Find[]>();
  for (const [{ start, end }, [{ passage }, verdict]] of verdicts)
    append(names, passage, { start, end, kind: 'name', ...verdict });
  for (const passage of lesson.passages) {
    if (passage.field !== 'speaker') continue;
    const parts = passage.tokens.filter(({ key, class: kind }) => kind && lesson.isKnown(key) && isLabelName(key));
    for (const { key } of parts.slice(1)) surnames.add(key);
    for (const { start, end } of parts) append(names, passage, { start, end, kind: 'name', rule: 'known' });
  }
  return { names, surnames };
}

function readCast(passages: Passage[], words: ReadonlyMap<string, Mention[]>): Cast {
  const isSpokenTo = ({ cue, score, passage }: Mention): boolean =>
    cue?.shows === 'present' && score > ENOUGH && !passage.byStudent;
  return {
    problemSet: passages.some(({ byStudent, sentences }) => !byStudent && sentences.some(({ problem }) => problem)),
    crowded: [...words.values()].filter((mentions) => mentions.some(isSpokenTo)).length >= CROWD,
  };
}

/** Weighs one word, and gives what to do with each of its mentions. A word problem's character joins `characters`. */
function decideWord(
  mentions: Mention[],
  cast: Cast,
  characters: Set<string>,
): (mention: Mention) => Verdict | undefined {
  const best = mentions.reduce((a, b) => (b.score > a.score ? b : a));
  const { lesson, token } = best;
  const everywhere = (verdict: Verdict) => (mention: Mention) => (isUsedAsName(mention) ? verdict : undefined);
  if (lesson.isExpected(token.key)) return everywhere({ rule: 'known' });

  const known = lesson.isKnown(token.key);
  const score = WEIGHTS.reduce(
    (sum, rule) => sum + (lesson.uses(rule) && rule.fits(mentions, best, cast) ? rule.weight : 0),
    best.score + (known ? (best.ordinary ? 1 : ENOUGH) : 0),
  );
  const rule = known
    ? 'known'
    : (best.cue?.name ?? (best.modelled ? 'model' : token.capital ? 'capital' : 'word-list'));
  const character = isCharacter(mentions, cast);
  if (score < ENOUGH) {
    const unsure = score === ENOUGH - 1 && !character && !best.ordinary && token.class !== 'misspelt';
    return ({ veto }) => (unsure && !veto ? { rule, doubt: 'in no list of words', kept: true } : undefined);
  }
  if (!character || REALITIES.some((reality) => lesson.uses(reality) && reality.fits(mentions, cast))) {
    const doubt = best.cue ? 'stands where a name could' : 'a name with no other sign of a person';
    return everywhere(score > ENOUGH || known ? { rule } : { rule, doubt });
  }
  characters.add(token.key);
  const stated = mentions.some((mention) => mention.token.sentence.problem);
  const doubt = known
    ? 'on the roster, but a character in a word problem'
    : stated
      ? undefined
      : 'a person, or a character in a word problem';
  return (mention) =>
    isNamesake(mention)
      ? { rule, doubt: 'also a character in a word problem' }
      : everywhere({ rule: 'character', doubt, kept: true })(mention);
}

/** "My brother Omar", in a lesson whose problem has an Omar too. */
function isNamesake({ token, cue, score, before }: Mention): boolean {
  return !token.sentence.story && score >= ENOUGH && cue?.shows === 'acquainted' && / (?:my|our|i|me) /.test(before);
}

/** A known name is listed as doubtful wherever it stays. Any other word that looks like a name is merely listed. */
function spareWord({ token, veto, score }: Mention, known: boolean): Verdict | undefined {
  const rule = veto?.name ?? 'ordinary-word';
  if (known) return { rule, doubt: 'a known name, but here an ordinary word', kept: true };
  const unlisted = token.class === 'name' || token.class === 'rare-name' || token.class === 'unknown';
  const nameLike = score >= ENOUGH - 1 || unlisted || (token.capital && !isOnlyWord(token));
  return nameLike ? { rule, kept: true } : undefined;
}

/** Whether this place uses a person's name as a name: "Mark is here", not "mark the point". */
function isUsedAsName(mention: Mention): boolean {
  const { lesson, token, veto, cue, ordinary, next, passage, at } = mention;
  const inFullName = [at - 1, at + 1].some((other) => {
    const partner = passage.tokens[other];
    return (
      lesson.roster?.pairs.has(`${token.key} ${partner?.key}`) &&
      (token.capital || partner?.capital || (!veto && !mention.describes))
    );
  });
  if (inFullName) return true;
  if (veto?.name === 'latex-command' || (veto?.name === 'symbol' && token.key.length < 3)) return false;
  if (!ordinary) return true;
  if (token.class === 'grammar') return token.capital && !passage.heading && (mention.stops || next === "'s");
  if (veto) {
    if (veto.name === 'answer') return token.class !== 'word' && !passage.asked.includes(' or ');
    const yields = veto.name === 'eponym' || veto.name === 'famous' || veto.name === 'quoted' || veto.name === 'code';
    // "OK max diagram next"
    const leads = veto.name === 'eponym' && mention.opens && !next.startsWith('value');
    return yields && (next === "'s" || leads || /^\p{Lu}/u.test(token.text));
  }
  if (token.capital || next === "'s" || mention.modelled || mention.score >= ENOUGH) return true;
  if (passage.careful && !cue && /^\p{Ll}/u.test(token.text) && !lesson.isKnown(token.key)) return false;
  return isEverydayWord(token) ? isEverydayName(mention) : cue !== undefined || !isInCompound(mention);
}

function isEverydayWord({ key, class: kind }: Token): boolean {
  return (
    kind === 'word' ||
    kind === 'public' ||
    (kind === 'mostly-word' && lexicon().countBirths(key) < 3000 && lexicon().isBasicWord(key))
  );
}

/** A word such as "long" or "price" is a name only where it is spoken to, acts or stands alone. */
function isEverydayName(mention: Mention): boolean {
  const { token, cue, opens, stops, describes, next } = mention;
  if (LESSON_WORDS.has(token.key)) return (cue?.weight ?? 0) > 1;
  if ((opens && stops) || (cue && (cue.weight > 1 || cue.shows))) return true;
  if (describes || isInCompound(mention) || isInStory(mention)) return false;
  const closes = stops || lexicon().classifyWord(next) === 'grammar';
  if (!lexicon().isBasicWord(token.key)) return cue !== undefined || closes;
  // As a noun it would have an article: "i copied story".
  return closes && (BEFORE_PERSON.test(mention.previous) || lexicon().tagWord(mention.previous) === 'PastTense');
}

/** "sale price", "field of clover" */
function isInCompound({ previous, token }: Mention): boolean {
  if (token.class === 'mostly-name' && !lexicon().isBasicWord(token.key)) return false;
  return (
    /^(?:of|in|this|last|next)$/.test(previous) ||
    (lexicon().classifyWord(previous) === 'word' && /^(?:Adjective|Noun|Singular)$/.test(lexicon().tagWord(previous)))
  );
}

/** Follows each name to the words beside it, and gives the keys of the surnames. */
function addNeighbours(lesson: Lesson, verdicts: Verdicts, characters: ReadonlySet<string>): Set<string> {
  const rules = NEIGHBOURS.filter(lesson.uses);
  const surnames = new Set<string>();
  const follow = (name: Mention, depth: number): void => {
    const { passage, at, token } = name;
    for (const { name: rule, side, between, joins, fits } of rules) {
      const gap = (other: Token): string =>
        side > 0 ? passage.text.slice(token.end, other.start) : passage.text.slice(other.end, token.start);
      const step = [3, 2, 1].find((distance) => {
        const other = passage.tokens[at + side * distance];
        if (!other?.class || other.key.length < 2) return false;
        return (
          (side > 0 ? other.start - token.end : token.start - other.end) <= LONGEST_GAP && between.test(gap(other))
        );
      });
      if (!step) continue;
      const other = passage.tokens[at + side * step]!;
      const [read, verdict] = verdicts.get(other) ?? [];
      if (!read && other.class === 'grammar' && !SHORT_NAMES.has(other.key)) continue;
      const word = read ?? readMention(lesson, passage, at + side * step);
      const removed = verdict !== undefined && !verdict.kept;
      if (!removed && (!fits(word, name) || (!joins && characters.has(other.key)))) continue;
      if (!removed && isForeignWord(word, name)) continue;
      if (joins) surnames.add(side > 0 ? other.key : token.key);
      if (joins || !removed) verdicts.set(other, [word, { rule }]);
      if (!removed && depth < LONGEST_CHAIN) follow(word, depth + 1);
    }
  };
  for (const [mention, { kept }] of [...verdicts.values()]) if (!kept) follow(mention, 0);
  return surnames;
}

/** In a lesson on another language, only a capital or an introduction joins a word to a name. */
function isForeignWord({ token, lesson }: Mention, name: Mention): boolean {
  return !token.capital && name.cue?.weight !== 3 && !lesson.isKnown(token.key) && lesson.isInOtherLanguage();
}

/** A word that is a name in one place goes from the others too, even where nothing made it a mention. */
function addOtherUses(lesson: Lesson, passages: Passage[], verdicts: Verdicts, characters: ReadonlySet<string>): void {
  const names = new Map<string, Verdict>();
  for (const [{ key, class: kind }, [, verdict]] of verdicts)
    if (!verdict.kept && kind !== 'grammar' && !characters.has(key)) names.set(key, verdict);
  if (names.size === 0) return;
  for (const passage of passages) {
    passage.tokens.forEach((token, at) => {
      const verdict = token.class && names.get(token.key);
      if (!verdict) return;
      const [read, earlier] = verdicts.get(token) ?? [];
      if (earlier && !earlier.kept) return;
      const mention = read ?? readMention(lesson, passage, at);
      if (isUsedAsName(mention)) verdicts.set(token, [mention, verdict]);
    });
  }
}

function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}
