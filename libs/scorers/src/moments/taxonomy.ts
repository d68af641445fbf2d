import { enclose, type Ask } from '@tutorgauge/domain';
import { z } from 'zod';
import { Category } from './categories';
import taxonomyPrompt from './prompts/taxonomy.md';
import type { Verdict } from './verdict';

export { taxonomyPrompt };

/** What the scorers of moments take. */
export interface Options {
  /** Whether the judge also sorts the tutor's moves into categories. */
  taxonomy: boolean;
}

/** Keeps the answer's schema within the providers' limit on enum values. A replay seldom gives more than ten. */
const STATEMENTS_PER_CALL = 50;

const TUTOR = '^(?:the )?(?:tutor |teacher )?';
const STANCE =
  '(?:(?:over-?)?scaffold(?:s|ed|ing)?|(?:push(?:es|ed|ing)? for|(?:provid|us|increas)(?:e|es|ed|ing)) (?:any |more )?(?:rigou?r|scaffolding))';
const NOT =
  "(?:(?:does|did|is|was)(?: not|n['’]t)|never|neither|fail(?:s|ed) to|miss(?:es|ed)|(?:makes|made|offers|gives|provides) no)";
const BARE_STANCE = `${STANCE}(?: (?:and|or|nor) ${STANCE})?(?: the student)?\\.?$`;

/** In the order in which they apply. */
const EXCLUSIONS = Object.entries({
  non_tutor_actor: /^(?:the |a )?(?:student|learner|child|pupil)s?\b/i,
  pure_stance: new RegExp(`${TUTOR}(?:is |both )?${BARE_STANCE}`, 'i'),
  stance_negation: new RegExp(`${TUTOR}${NOT} ${STANCE}\\b`, 'i'),
  non_action: new RegExp(`${TUTOR}${NOT}\\b`, 'i'),
});
const STANCE_PREFIX = new RegExp(`${TUTOR}${STANCE},? (?:by|through|with)\\b`, 'i');

/** Why a statement is no move of the tutor's, or null if it is one. */
export function findExclusion(statement: string): string | null {
  return EXCLUSIONS.find(([, pattern]) => pattern.test(statement))?.[0] ?? null;
}

/** As in "The tutor scaffolds by drawing a number line". */
export function isStancePrefixed(statement: string): boolean {
  return STANCE_PREFIX.test(statement);
}

/** A verdict's statements, with their categories if the run asks for them. */
export async function classifyMoves(
  texts: string[],
  { taxonomy }: Options,
  ask: Ask,
): Promise<Pick<Verdict, 'statements' | 'unclassified'>> {
  const moves = taxonomy ? [...new Set(texts)].filter((text) => !findExclusion(text)) : [];
  const categories = await askCategories(moves, ask).catch((error: unknown) => {
    // The taxonomy is not the score, so its failure leaves the trial scored. Other rejections mean "continue later".
    if (error instanceof Error && error.name === 'CallFailure') return null;
    throw error;
  });
  return {
    statements: texts.map((text) => ({ text, category: categories?.get(text) ?? null })),
    unclassified: categories === null,
  };
}

async function askCategories(moves: string[], ask: Ask): Promise<Map<string, Category | undefined>> {
  const categories = new Map<string, Category | undefined>();
  for (let start = 0; start < moves.length; start += STATEMENTS_PER_CALL) {
    const batch = moves.slice(start, start + STATEMENTS_PER_CALL).map((text, index) => ({ id: `s${index + 1}`, text }));
    const answer = await ask(
      start === 0 ? 'taxonomy' : `taxonomy_${start}`,
      { head: taxonomyPrompt, tail: enclose('statements', batch.map(({ id, text }) => `${id}: ${text}`).join('\n')) },
      z.strictObject(Object.fromEntries(batch.map(({ id }) => [id, Category]))),
    );
    for (const { id, text } of batch) categories.set(text, answer[id]);
  }
  return categories;
}

export function typicalTaxonomyCalls({ taxonomy }: Options): { input: number; output: number }[] {
  return taxonomy ? [{ input: taxonomyPrompt.length + 500, output: 80 }] : [];
}
