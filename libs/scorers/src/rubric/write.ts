import { stringify } from 'yaml';
import { bundledRubrics } from './resolve';
import type { Rubric } from './rubric';

/** What a request gives to ask for this rubric again: a bundled one's name, or else its YAML text. */
export function writeRubric({ name, criteria }: Rubric): string {
  if (bundledRubrics.has(name)) return name;
  // Maps keep the order of levels whose names are numbers.
  const written = criteria.map(({ name, ask, when, levels }) => {
    const described = new Map(levels.map((level) => [level.name, level.description]));
    return [name, { ask, when, levels: described }] as const;
  });
  return stringify({ name, criteria: new Map(written) }, { lineWidth: 0 });
}
