import { isDeepStrictEqual } from 'node:util';
import { InputError } from '@tutorgauge/domain';
import essentials from './bundled/essentials.yaml';
import mrbench from './bundled/mrbench.yaml';
import { checks } from './checks';
import { parseRubric } from './parse';
import type { Criterion, Rubric } from './rubric';

/** The text of each rubric that ships with the product, by name. */
export const bundledRubrics: ReadonlyMap<string, string> = new Map(Object.entries({ essentials, mrbench }));

/** The rules answer the bundled question, so they are given to no criterion that only shares its name. */
function withCheck(criterion: Criterion, bundled: Criterion[]): Criterion {
  const hasRules = Object.hasOwn(checks, criterion.name) && bundled.some((one) => isDeepStrictEqual(one, criterion));
  return hasRules ? { ...criterion, check: criterion.name as Criterion['check'] } : criterion;
}

/** `asked` is a bundled rubric's name, or a rubric's YAML text. Errors call it `place`. */
export function resolveRubric(asked: string, place: string): Rubric {
  if (!bundledRubrics.has(asked) && /^[^\s:]{1,200}$/.test(asked)) {
    const names = [...bundledRubrics.keys()].join(', ');
    throw new InputError(`There is no bundled rubric "${asked}". Choose from ${names}, or give a rubric's YAML text.`);
  }
  const bundled = [...bundledRubrics].map(([name, text]) => parseRubric(text, name));
  const rubric = parseRubric(bundledRubrics.get(asked) ?? asked, place, bundled);
  const known = bundled.flatMap(({ criteria }) => criteria);
  return { ...rubric, criteria: rubric.criteria.map((criterion) => withCheck(criterion, known)) };
}
