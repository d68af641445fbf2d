import { InputError, type ScorerType } from '@tutorgauge/domain';
import { brevity } from './brevity/brevity';
import { longtermScorers } from './longterm/scorers';
import { momentScorers } from './moments/scorers';
import { rubricScorer } from './rubric';

/** A scorer is added here, and nowhere in the services. */
const scorerTypes: ScorerType[] = [...momentScorers, ...longtermScorers, brevity, rubricScorer];

const forTask = (task: string): ScorerType[] => scorerTypes.filter((type) => (type.task ?? task) === task);

/** The scorers that a request on this task may name. */
export function offeredScorers(task: string): ScorerType[] {
  return forTask(task).filter(({ unlisted }) => !unlisted);
}

export function findScorerType(task: string, name: string, among = forTask(task)): ScorerType {
  const type = among.find((known) => known.name === name);
  if (type) return type;
  const names = offeredScorers(task).map((known) => known.name);
  throw new InputError(`The ${task} benchmark has no scorer "${name}". Choose from ${names.join(', ')}.`);
}
