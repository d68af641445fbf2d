import type { Lesson } from '../lesson';
import { normalizeWord, keysBefore, type Passage, type Token } from '../passage';
import type { Recogniser } from '../rule';
import type { Offer } from '../span';
import { hasCaseless } from '../words/scripts';
import { toAlternation, TITLES } from '../words/vocabulary';

/** Roles and forms of address, which stand in a label alone or after a name. */
const ROLE =
  toAlternation(`老师 老師 同学 同學 学生 學生 教师 教師 导师 導師 助教 家长 家長 妈妈 媽媽 爸爸 先生 女士 小姐 生徒 講師 さん くん ちゃん 君
  선생님 선생 학생 교사 님 ครู นักเรียน المعلمة المعلم معلمة معلم الطالبة الطالب طالبة طالب מורה תלמידה תלמיד शिक्षक छात्रा छात्र`);
const AROUND_NAME = new RegExp(`^(?:ครู|น้อง)|(?:的?${ROLE})+的?$|的$`, 'g');
const BEFORE_ROLE = new RegExp(`^ ?${ROLE}`);
/** Scripts in which a name runs into the words around it. Korean has spaces, but joins particles to a name. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmr}\p{sc=Mymr}\p{sc=Tibt}]/u;
/** Arabic and Hebrew join "and", "to" and "with" to the next word. */
const PREFIX = /^[وفلبולשב]/;
const SYLLABLES = /^[\p{sc=Han}\p{sc=Hang}]+$/u;
const LONGEST_NAME = 16;
const AFTER_NAMING = new RegExp(
  ` (?:name (?:is|'s)|call me|named|(?:my|our) (?:friend|brother|sister|cousin)|${toAlternation(`${TITLES} hi hello bye thanks`)}(?: ,)?) $`,
);
const SELF_NAMING = /(?:我叫|我的名字[是叫])(?![了你他她它我])(.{2,3})$|(?:私|僕|わたし|ぼく)の名前は(.{2,8}?)です/u;

/** The keys by which text may name a person, given the words of their name that have no letter case. */
export function listNameForms(words: string[]): { full: string[]; short: string[] } {
  const parts = words.map((word) => word.replace(AROUND_NAME, '')).filter(Boolean);
  const joined = parts.some((part) => part.length === 1) ? [parts.join(''), parts.toReversed().join('')] : [];
  // 王小明 is also 小明 and 王同学, and 田中太郎 is 田中 and 太郎.
  const short = parts
    .filter((part) => SYLLABLES.test(part) && part.length <= 4)
    .flatMap((part) => (part.length === 4 ? [part.slice(0, 2), part.slice(2)] : [part.slice(0, 1), part.slice(-2)]));
  return { full: [...parts, ...joined].map(normalizeWord), short: short.map(normalizeWord) };
}

/**
 * Names in scripts with no capitals. No word list or capital marks one there, so a name must be known: from a speaker's
 * label, from the roster, or from words such as "my name is".
 */
export const caselessName: Recogniser = {
  name: 'caseless-name',
  takes: '我叫{李明}，{李明}是我',
  leaves: '我叫他过来',
  find(passage: Passage, { caselessNames, roster }: Lesson): Offer[] {
    if ((caselessNames.size === 0 && !roster?.caseless.size) || !hasCaseless(passage.text)) return [];
    const isKnown = (text: string): boolean => {
      const key = normalizeWord(text);
      return caselessNames.has(key) || (roster?.caseless.has(key) ?? false);
    };
    return findCaselessTokens(passage).flatMap((run) => namesIn(run, passage, isKnown));
  },
};

export function listCaselessNames(passages: Passage[]): Set<string> {
  const given = passages.filter(({ text }) => hasCaseless(text)).flatMap(namesGivenIn);
  return new Set(given.map(listNameForms).flatMap(({ full, short }) => [...full, ...short]));
}

function findCaselessTokens({ tokens }: Passage): Token[] {
  return tokens.filter(({ text }) => hasCaseless(text));
}

function namesGivenIn(passage: Passage): string[][] {
  if (passage.field === 'speaker') return [findCaselessTokens(passage).map(({ text }) => text)];
  return passage.tokens.flatMap(({ text }, at) => {
    if (!hasCaseless(text)) return [];
    const [, chinese, japanese] = SELF_NAMING.exec(text) ?? [];
    const given = chinese ?? japanese;
    if (given) return [[given]];
    const fits = text.length <= (SYLLABLES.test(text) ? 4 : LONGEST_NAME);
    if (!fits || !AFTER_NAMING.test(keysBefore(passage, at))) return [];
    // A surname may follow, unless the sentence goes on in that script.
    const [next = '', further = ''] = passage.tokens.slice(at + 1, at + 3).map((token) => token.text);
    return [hasCaseless(next) && next.length <= text.length * 2 && !hasCaseless(further) ? [text, next] : [text]];
  });
}

function namesIn({ text, start }: Token, passage: Passage, isKnown: (text: string) => boolean): Offer[] {
  const find = (from: number, to: number): Offer => ({ start: start + from, end: start + to, kind: 'name' });
  if (isKnown(text)) return [find(0, text.length)];
  if (passage.field === 'speaker') {
    const name = text.replace(AROUND_NAME, '');
    return name ? [find(text.indexOf(name), text.indexOf(name) + name.length)] : [];
  }
  if (!UNSPACED.test(text)) return PREFIX.test(text) && isKnown(text.slice(1)) ? [find(1, text.length)] : [];
  const finds: Offer[] = [];
  for (let from = 0; from < text.length; from++) {
    let to = Math.min(text.length, from + LONGEST_NAME);
    while (to > from && !isKnown(text.slice(from, to))) to--;
    // One character is part of many words: the 明 of 明天. It is a name before a form of address.
    if (to === from || (to === from + 1 && !BEFORE_ROLE.test(text.slice(to, to + 8)))) continue;
    finds.push(find(from, to));
    from = to - 1;
  }
  return finds;
}
