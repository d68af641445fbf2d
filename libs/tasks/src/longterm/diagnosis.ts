export const DIAGNOSES = ['Recall Failure', 'Conceptual Gap', 'Procedural Error', 'Transfer Deficit'] as const;
export type Diagnosis = (typeof DIAGNOSES)[number];

export const STRATEGIES: Record<Diagnosis, string> = {
  'Recall Failure': 'Retrieval Practice',
  'Conceptual Gap': 'Conceptual Explanation',
  'Procedural Error': 'Stepwise Scaffolding',
  'Transfer Deficit': 'Analogical Transfer',
};

const letters = (text: string): string => text.toLowerCase().replace(/\P{L}/gu, '');

/** The diagnosis that `text` spells, in any letter case and with any punctuation. */
export function parseDiagnosis(text: string): Diagnosis | null {
  const spelled = letters(text);
  return DIAGNOSES.find((diagnosis) => letters(diagnosis) === spelled) ?? null;
}

/** The one diagnosis that `text` names, as in "Procedural Error (a slip)". Null when it names none or several. */
export function diagnosisIn(text: string): Diagnosis | null {
  const spelled = letters(text);
  const [only = null, other] = DIAGNOSES.filter((diagnosis) => spelled.includes(letters(diagnosis)));
  return other ? null : only;
}
