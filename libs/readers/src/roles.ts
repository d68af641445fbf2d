import { CACHE_LIFETIME, type Transcript } from '@tutorgauge/domain';
import { LRUCache } from 'lru-cache';

export type Role = Transcript['turns'][number]['role'];

const WORDS: Record<Role, string> = {
  Tutor: 'tutor|teacher|instructor|coach|mentor|educator|assistant',
  Student: 'students?|pupils?|learners?|child|children|kid|tutee|user',
};
const INITIALS: Record<Role, string> = { Tutor: 't|tr', Student: 's|ss|st' };

/** Roles in applications' logs. They count only as a whole label: `Ai Tanaka` is a name. */
const LOGGED: Record<Role, string> = {
  Tutor: 'assistant|ai|model|bot|chatbot|gpt|chatgpt|ai[ _-]tutor',
  Student: 'human',
};
const MODEL = new RegExp(`^(?:${LOGGED.Tutor})$`);

/** Roles whose messages nobody said. */
const SILENT = {
  prompt: /^(?:system|developer|system[ _]prompt|reasoning|thinking|thought)$/,
  tool_call: /^(?:tool|function)[ _-]?(?:calls?|use)$/,
  tool_result: /^(?:(?:tool|function)(?:[ _-]?(?:result|response|output))?|observation|ipython)$/,
};

const LABELS = (['Tutor', 'Student'] as const).map((role) => ({
  role,
  bare: new RegExp(`^(?:${WORDS[role]}|${INITIALS[role]}|${LOGGED[role]})\\.?$`),
  // `T2`, `Student 2`, `Tutor Sam`, `Sam (tutor)`, `Sam - tutor`. A surname is not a label: `Julia Child`.
  marked: new RegExp(
    `^(?:${INITIALS[role]})[ _#-]?\\d+$|^(?:${WORDS[role]})(?![\\p{L}'’])|(?:[(\\[]|- |, )(?:${WORDS[role]})[)\\]]?$`,
    'u',
  ),
}));

/** A speaker's label without its case, spacing, brackets and closing colon. */
export function normalizeSpeaker(label: string): string {
  return label
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/ ?:$/, '')
    .replace(/^\[(.*)\]$/, '$1');
}

interface Meaning {
  role?: Role;
  bare: boolean;
  model: boolean;
  silent?: keyof typeof SILENT;
}

/** A file has few labels and asks about each on every row. */
const meanings = new LRUCache<string, Meaning>({
  max: 1000,
  ...CACHE_LIFETIME,
  memoMethod(label) {
    const key = normalizeSpeaker(label);
    const roles = LABELS.filter(({ bare, marked }) => bare.test(key) || marked.test(key));
    return {
      // `Student teacher` could be either.
      role: roles.length === 1 && !/^student[ -](teacher|tutor)/.test(key) ? roles[0]?.role : undefined,
      bare: LABELS.some(({ bare }) => bare.test(key)),
      model: MODEL.test(key),
      silent: (Object.keys(SILENT) as (keyof typeof SILENT)[]).find((kind) => SILENT[kind].test(key)),
    };
  },
});
const readLabel = (label: string): Meaning => meanings.memo(label.slice(0, 200));

export const roleOfLabel = (label: string): Role | undefined => readLabel(label).role;

/** Whether a label says nothing but the role. */
export const isBareLabel = (label: string): boolean => readLabel(label).bare;

/** Whether a label is one that logs give to a model. */
export const isModelLabel = (label: string): boolean => readLabel(label).model;

/** What a message by `system`, `tool` or the like is. Undefined for a speaker. */
export const classifySilentLabel = (label: string): Meaning['silent'] => readLabel(label).silent;

/** With `anyCast`, a transcript whose tutor cannot be told is read with none, so that its speakers can be listed. */
export type TutorTest = ((label: string) => boolean) & { anyCast?: boolean };

/** Matches the speakers given with `--tutor`, also when the label adds a note such as `(she/her)`. */
export function createTutorTest(tutors: readonly string[]): TutorTest {
  const keys = new Set(tutors.map(normalizeSpeaker));
  return (label) => {
    const key = normalizeSpeaker(label);
    return keys.has(key) || keys.has(key.replace(/ ?\([^()]*\)$/, ''));
  };
}
