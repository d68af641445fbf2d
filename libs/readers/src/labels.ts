import { classifySilentLabel, isBareLabel, roleOfLabel, normalizeSpeaker, type TutorTest } from './roles';

export interface Labelled {
  speaker: string;
  text: string;
}

/** Words that stand before a colon in a lesson or in a file's heading, and are nobody's name. */
const NOT_NAMES = new Set(
  `answer answers attendees check class clue date duration equation example exercise first formula grade here hint
   is keywords lesson location meeting next note notes now ok okay option part participants problem question ratio
   recording remember rule school second session solution speakers step subject summary task that the then this time tip
   title topic total transcript try we you your`.split(/\s+/),
);
/** How speech recognisers name speakers. */
const NUMBERED = /^(?:speaker|spk|ch)[ _]?(?:\d{1,3}|[a-z])$/i;
const BRACKETED = /^\[([\w ]{3,30})\](?::| |$)(.*)$/s;
const PARTICLES = /^(?:de|del|della|di|da|dos|du|la|le|van|von|der|den|bin|al|el|y|i[A-Z]\w*)$/;

/** Splits `Name: text`. A colon between digits, as in `3:4`, or in a link is not a label's. */
export function labelled(line: string): Labelled | undefined {
  const [, marked, words = ''] = BRACKETED.exec(line) ?? [];
  if (marked && (NUMBERED.test(marked) || roleOfLabel(marked))) return { speaker: marked, text: words.trim() };
  const match = /^([^:：]{1,80})(?::(?!\/\/)|：)(.*)$/s.exec(line);
  const [, label = '', text = ''] = match ?? [];
  if (!match || (/\d$/.test(label) && /^\d/.test(text) && !roleOfLabel(label))) return undefined;
  // Markdown's bold and a caption's mark for a new speaker are not part of the name. Nor are WhisperX's brackets.
  const speaker = label
    .replace(/^(?:>>|-|\*\*)|\*\*$/g, '')
    .trim()
    .replace(/^\[([^[\]_]+)\]$/, '$1');
  return speaker ? { speaker, text: (label.startsWith('**') ? text.replace(/^\*\*/, '') : text).trim() } : undefined;
}

/** Splits text that starts with a role or a recogniser's label, which cannot be the start of a sentence. */
export function surelyLabelled(text: string): Labelled | undefined {
  const said = labelled(text);
  return said && (NUMBERED.test(said.speaker) || isBareLabel(said.speaker)) ? said : undefined;
}

function splitWords(label: string): string[] {
  return label
    .replace(/\([^()]*\)/g, ' ')
    .trim()
    .split(/\s+/);
}

function couldBeName(label: string): boolean {
  const words = splitWords(label);
  // Zoom names a caller by the phone number.
  if (/^\+?[\d* -]{7,}$/.test(label)) return true;
  if (words.length > 6 || !/^\p{L}/u.test(label) || /^[a-z]$/.test(label) || /[?!=+<>"]/.test(label)) return false;
  return !words.some((word) => NOT_NAMES.has(word.toLowerCase().replace(/,$/, '')));
}

/** Whether a label looks like a speaker's name, judged without the rest of the file. */
export function looksLikeSpeaker(label: string, isNamedTutor: TutorTest): boolean {
  if (isNamedTutor(label) || NUMBERED.test(label) || (roleOfLabel(label) && splitWords(label).length <= 2)) return true;
  if (classifySilentLabel(label)) return true;
  return couldBeName(label) && splitWords(label).every((word) => !/^\p{Ll}/u.test(word) || PARTICLES.test(word));
}

/**
 * Keeps the labels that name a speaker, and drops those that are speech, such as `So we get: 12`.
 * A name in lower case counts when it recurs or when nearly every line has a label.
 */
export function keepSpeakers<L extends Labelled>(lines: (L | undefined)[], isNamedTutor: TutorTest): (L | undefined)[] {
  const uses = new Map<string, number>();
  for (const line of lines) if (line) uses.set(line.speaker, (uses.get(line.speaker) ?? 0) + 1);
  const dense = lines.filter(Boolean).length >= 0.8 * lines.length;
  const speakers = new Set(
    [...uses]
      .filter(
        ([label, count]) =>
          looksLikeSpeaker(label, isNamedTutor) ||
          (couldBeName(label) && (count > 1 || (dense && splitWords(label).length <= 2))) ||
          (dense && count > 2 && count >= 0.2 * lines.length),
      )
      .map(([label]) => normalizeSpeaker(label)),
  );
  return lines.map((line) => (line && speakers.has(normalizeSpeaker(line.speaker)) ? line : undefined));
}
