import { findMatches, type Passage } from '../passage';
import type { Recogniser } from '../rule';
import type { Offer } from '../span';
import { lexicon } from '../words/lexicon';
import { toAlternation } from '../words/vocabulary';

const TOP_LEVEL = toAlternation('com org net edu gov io co uk us ca au me tv gg ly app info school sch ac');
const EMAIL =
  /(?<![\p{L}\d._%+-])[\p{L}\d._%+'-]{1,64} ?@ ?[\p{L}\d-]{1,63}(?:\.[\p{L}\d-]{1,63}){0,6}\.\p{L}{2,24}|(?<![\w.])[\w.]{2,64} ?@ ?(?:gmail|yahoo|hotmail|outlook|icloud)\b/giu;
const DOT = String.raw`(?: dot |\.| ?[[(]dot[\])] ?)`;
const SPOKEN_EMAIL = new RegExp(
  String.raw`(?<![\w.])[\w.-]{1,40}(?: (?:dot|underscore|dash) \w{1,30}){0,4}(?: \d{1,6})?(?: at | ?[[(]at[\])] ?|@)(?:(?:\w{1,30}${DOT}){0,3}\w{1,30}(?: dot | ?[[(]dot[\])] ?)${TOP_LEVEL}|(?:gmail|yahoo|hotmail|outlook|icloud)(?:\.com|\.co\.uk)?)\b(?:${DOT}${TOP_LEVEL}\b)?`,
  'gi',
);
const LINK = new RegExp(
  String.raw`\b(?:https?://|www\.)[^\s<>"]*[^\s<>".,;:!?)\]]|(?<![\w@.-])(?:[a-z][a-z\d-]{0,62}\.){1,5}(?:(?:com|org|net|edu|gov|io|co\.uk|sch\.uk)\b(?!/)|${TOP_LEVEL}/(?:[^\s<>"]*[^\s<>".,;:!?)\]])?|be/[\w-]+)`,
  'gi',
);
/** The front page of a public teaching site says nothing of anyone. */
const PUBLIC_SITE =
  /^(?:https?:\/\/)?(?:www\.)?(?:desmos|geogebra|khanacademy|google|youtube|wikipedia|ixl|mathsisfun|kahoot)\.(?:com|org)(?:\/(?:calculator|scientific|geometry)?)?$/i;
const AT_HANDLE = /(?<![\p{L}\d.@])@[\p{L}_][\p{L}\d_.]{1,40}[\p{L}\d_]|\b[a-z][\w.]{2,31}#\d{4}\b/giu;
const WORD = /(?<![\p{L}\d_.@#-])[\p{L}\d_][\p{L}\d_.-]{1,40}[\p{L}\d_]/gu;
const SITES = toAlternation(
  'insta instagram ig snap snapchat tiktok discord roblox minecraft fortnite xbox psn playstation twitch youtube twitter facebook steam switch skype telegram',
);
const ACCOUNT = toAlternation(
  'username usernames user_name user gamertag gamer_tag handle screen_name screenname login ign channel account',
);
const ANY_ACCOUNT = new RegExp(` (?:${SITES}|${ACCOUNT}|(?:add|follow|dm|find|friend|message) me|my tag) `);
const NAMES_ACCOUNT = new RegExp(
  ` (?:(?:my|his|her) (?:${SITES}(?: name| tag| id)?|${ACCOUNT}|tag)(?: (?:on|for|in) \\w+)? (?:is|'s|:)(?: called)?|(?:username|gamertag)(?: is| :)|${SITES} (?:[,:] )?(?:its|it 's|im|i 'm|as|at|:)) $`,
);

const NAMES_USER = / (?:username|user name|gamertag|gamer tag|screen name|handle|ign) (?:is|'s|:) $/;
const STATE = /^(?:\w+(?:ing|ed)|broken|private|secret|long|weird|different|invalid|incorrect)$/i;
const LAST_WORD = /^(?: \w{2,20})?(?=$|[.,!?])/;

function findPattern(pattern: RegExp, kind: Offer['kind']): Recogniser['find'] {
  return (passage) =>
    findMatches(passage, pattern).flatMap(({ start, end, text }) =>
      PUBLIC_SITE.test(text) ? [] : { start, end, kind },
    );
}

export const ONLINE_RECOGNISERS: Recogniser[] = [
  {
    name: 'email',
    takes: 'send it to {email:k.oduya@school.example}',
    leaves: 'buy 12 @ $3 each',
    hint: /@/,
    find: findPattern(EMAIL, 'email'),
  },
  {
    name: 'spoken-email',
    takes: 'its {email:jaydenb at gmail dot com}',
    leaves: 'look at the dot plot',
    hint: /\bdot\b|gmail|yahoo|hotmail|outlook|icloud/,
    find: findPattern(SPOKEN_EMAIL, 'email'),
  },
  {
    name: 'link',
    takes: 'see {url:https://example.org/tilly}',
    leaves: 'open desmos.com',
    hint: /\w\.[a-z]|:\/\//,
    find: findPattern(LINK, 'url'),
  },
  {
    name: 'at-handle',
    takes: 'look up {handle:@paintbox}',
    leaves: 'see you @ 5',
    hint: /[@#]/,
    find: findPattern(AT_HANDLE, 'handle'),
  },
  {
    name: 'account-name',
    takes: 'add me on snap {handle:kenzie.rae09}',
    leaves: 'my account is broken',
    find: findAccountNames,
  },
];

function findAccountNames(passage: Passage): Offer[] {
  const { text, asked } = passage;
  const finds: Offer[] = [];
  const onTopic =
    (asked !== '' && ANY_ACCOUNT.test(asked)) || passage.sentences.some(({ keys }) => ANY_ACCOUNT.test(keys));
  if (!onTopic && !/[a-z]{3}[_\d]/i.test(text)) return finds;
  for (const { start, end, text: word, before, sentence } of findMatches(passage, WORD)) {
    const stem = /\p{L}{3,}/u.exec(word)?.[0].toLowerCase();
    if (!stem || sentence.story) continue;
    const ordinary = ['grammar', 'word', 'mostly-word', 'public', 'misspelt'].includes(lexicon().classifyWord(stem));
    const coined =
      /\p{L}[\d_]|_\p{L}|\p{L}{2}\.\p{L}{2}|\p{Ll}\p{Lu}/u.test(word) &&
      lexicon().classifyWord(word.toLowerCase()) !== 'public';
    const secondWord =
      NAMES_USER.test(before) && !STATE.test(word) && lexicon().classifyWord(stem) !== 'grammar'
        ? LAST_WORD.exec(text.slice(end, end + 40))
        : null;
    if (secondWord) finds.push({ start, end: end + secondWord[0].length, kind: 'handle' });
    else if (onTopic && (coined || (!ordinary && NAMES_ACCOUNT.test(before))))
      finds.push({ start, end, kind: 'handle' });
    else if (!ordinary && /^\p{L}{4}[\p{L}_.]*\d{2,}$/u.test(word))
      finds.push({ start, end, kind: 'handle', doubt: 'shaped like a user name' });
  }
  return finds;
}
