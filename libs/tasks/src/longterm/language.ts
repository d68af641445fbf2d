export function isChinese(language: string | null): boolean {
  return /chinese|mandarin|中文|汉语/i.test(language ?? '');
}

/** Completes "Write in …". */
export function languagePhrase(language: string | null): string {
  return language ?? 'the language of the questions';
}

/** A code such as `es` or `zh-CN` becomes its name. A name stays as it is. */
export function languageNamed(asked: string): string {
  const name = asked.trim().replace(/\s+/g, ' ');
  if (!/^[a-z]{2}(-[a-z]{4})?(-[a-z]{2})?$/i.test(name)) return name;
  return new Intl.DisplayNames('en', { type: 'language' }).of(name) ?? name;
}

// Japanese comes before Chinese, whose characters it also uses.
const SIGNS: [string, RegExp][] = [
  ['Japanese', /[\p{sc=Hiragana}\p{sc=Katakana}]/u],
  ['Korean', /\p{sc=Hangul}/u],
  ['Simplified Chinese', /\p{sc=Han}/u],
  ['English', /\b(the|what|which|how|and|find|solve|calculate|simplify|write|work out)\b/i],
];

/** The language that at least half of the worded questions show. */
export function detectLanguage(contents: string[]): string | null {
  const worded = contents.filter((content) => /\p{L}{2}/u.test(content));
  const shows = (sign: RegExp): boolean => worded.filter((content) => sign.test(content)).length * 2 >= worded.length;
  return worded.length ? (SIGNS.find(([, sign]) => shows(sign))?.[0] ?? null) : null;
}
