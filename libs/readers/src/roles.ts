import type { Transcript } from '@tutorgauge/domain';

export type Role = Transcript['turns'][number]['role'];

const WORDS: Record<Role, string> = {
  Tutor: 'tutor|teacher|instructor|coach|mentor|educator|assistant',
  Student: 'students?|pupils?|learners?|child|children|kid|tutee|user',
};
const INITIALS: Record<Role, string> = { Tutor: 't|tr', Student: 's|ss|st' };

const LABELS = (['Tutor', 'Student'] as const).map((role) => ({
  role,
  bare: new RegExp(`^(?:${WORDS[role]}|${INITIALS[role]})\\.?$`),
  // `T2`, `Student 2`, `Tutor Sam`, `Sam (tutor)`, `Sam - tutor`. A surname is not a label: `Julia Child`.
  marked: new RegExp(
    `^(?:${INITIALS[role]})[ _#-]?\\d+$|^(?:${WORDS[role]})(?![\\p{L}'’])|(?:[(\\[]|- |, )(?:${WORDS[role]})[)\\]]?$`,
    'u',
  ),
}));

/** A speaker's label without its case, spacing and closing colon. */
export function normalizeSpeaker(label: string): string {
  return label.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim().replace(/ ?:$/, '');
}

export function roleOfLabel(label: string): Role | undefined {
  const key = normalizeSpeaker(label);
  const roles = LABELS.filter(({ bare, marked }) => bare.test(key) || marked.test(key));
  // `Student teacher` could be either.
  return roles.length === 1 && !/^student[ -](teacher|tutor)/.test(key) ? roles[0]?.role : undefined;
}

/** Whether a label says nothing but the role. */
export function isBareLabel(label: string): boolean {
  const key = normalizeSpeaker(label);
  return LABELS.some(({ bare }) => bare.test(key));
}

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
