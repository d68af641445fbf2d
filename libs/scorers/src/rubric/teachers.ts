import type { LabelQuestion } from '@tutorgauge/domain';
import { NOT_APPLICABLE, type Criterion } from './rubric';

/** A criterion in the words that the judge gets. */
export function toQuestion({ name, ask, when, levels }: Criterion): LabelQuestion {
  const options = levels.map((level) => ({ value: level.name, about: level.description || undefined })).reverse();
  const [question, ...details] = ask.trim().split('\n');
  return {
    name,
    ask: question!,
    about: [...details, ...(when ? [`Applies only when: ${when}`] : [])].join(' ') || undefined,
    options: when ? [...options, { value: NOT_APPLICABLE }] : options,
  };
}
