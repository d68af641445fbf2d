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
export function diagnosisOf(text: string): Diagnosis | null {
  const spelled = letters(text);
  return DIAGNOSES.find((diagnosis) => letters(diagnosis) === spelled) ?? null;
}
