import type { Prompt } from '@tutorgauge/domain';
import { clean, parseJson } from './speech';

const MAX_READ = 8000;
const MAX_SHOWN = 400;
/** This many words in a row that the prompt also has are taken for a quotation. Fewer would match common phrases. */
const QUOTED_WORDS = 4;
/** Scripts without spaces count each character as a word. */
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[\p{sc=Latin}\p{N}]+|[\p{L}\p{M}]+/gu;
/** Providers echo a wrong key in part, as `sk-ab***yz`, which no search for the whole key finds. */
const KEY = /\b(?:sk-|AIza|hf_|eyJ)[\w*.-]{4,}|\S*\*{3,}\S*|(?<=Bearer )[\w.~+/=-]{12,}/g;

/** `text` without any of these secrets, or the token of one that is written as `Bearer TOKEN`. */
export function hideSecrets(text: string, secrets: string[]): string {
  const forms = secrets.flatMap((secret) => [secret, secret.replace(/^\w+ +/, '')]);
  return forms.reduce((hidden, secret) => hidden.replaceAll(secret, '[key]'), text);
}

/** The sentence for people in an error's JSON. Its other fields may echo the whole request. */
function findMessage(value: unknown, depth = 0): string | undefined {
  if (typeof value === 'string') return findMessage(parseJson(value) ?? null, depth + 1) ?? value;
  if (typeof value !== 'object' || value === null || depth > 5) return undefined;
  const { error, message, detail, msg, errors } = value as Record<string, unknown>;
  const parts: unknown[] = Array.isArray(value) ? value.slice(0, 1) : [message, error, detail, msg, errors];
  return parts.map((part) => findMessage(part, depth + 1)).find(Boolean);
}

const toWords = (text: string): string[] => text.toLowerCase().match(WORD) ?? [];

/** Replaces what `message` repeats of `sent`: a run of words, a whole short turn, or anything between quotes. */
function withoutQuotations(message: string, sent: string[]): string {
  const whole = ` ${sent.map((text) => toWords(text).join(' ')).join(' | ')} `;
  const lines = sent.flatMap((text) => text.split('\n'));
  const turns = new Set(lines.map((line) => toWords(line.replace(/^[^:]{0,40}:/, '')).join(' ')));
  const words = [...message.matchAll(WORD)];
  const hidden = new Set<number>();
  for (const [first, { index }] of words.entries()) {
    for (let length = 1; length <= QUOTED_WORDS && first + length <= words.length; length++) {
      const run = words.slice(first, first + length);
      const phrase = run.map(([word]) => word.toLowerCase()).join(' ');
      const end = run.at(-1)!.index + run.at(-1)![0].length;
      const isEnclosed = /["'“‘]/.test(message.charAt(index - 1)) && /^[.?!]?["'”’]/.test(message.slice(end));
      // A turn of one short word, such as "no" or "400", tells nothing, and is common in errors.
      const isTurn = phrase.length > 3 && turns.has(phrase);
      if (isTurn || ((isEnclosed || length === QUOTED_WORDS) && whole.includes(` ${phrase} `)))
        for (const word of run) hidden.add(word.index);
    }
  }
  return message
    .replace(WORD, (word, at: number) => (hidden.has(at) ? '\0' : word))
    .replace(/\0(?:[^\p{L}\p{N}\0]*\0)*/gu, '[…]');
}

/** What the provider said of an error, fit to show: one short line, with no key and nothing of the prompts. */
export function explain(body: string, secrets: string[], prompts: Prompt[]): string | undefined {
  const json = parseJson(body);
  // A web page, or JSON that cannot be read, has no sentence to pick.
  const message = json === undefined ? (/^\s*[<{[]/.test(body) ? undefined : body) : findMessage(json);
  if (!message?.trim()) return undefined;
  const line = clean(hideSecrets(message, secrets).slice(0, MAX_READ))
    .replace(KEY, '[key]')
    .replace(/\\u([\da-f]{4})/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
    .replace(/(?:\\+[nrt]|[\s\p{C}])+/gu, ' ')
    .trim();
  const sent = prompts.flatMap(({ system = '', head, tail, chat }) => [
    ...[system, head + tail, chat?.context ?? ''],
    ...(chat?.messages.map(({ content }) => content) ?? []),
  ]);
  const shown = withoutQuotations(line, sent);
  return shown.length > MAX_SHOWN ? `${clean(shown.slice(0, MAX_SHOWN))}…` : shown;
}
