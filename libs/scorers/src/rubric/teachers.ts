import type { LabelQuestion } from '@tutorgauge/domain';
import { NOT_APPLICABLE, type Criterion } from './rubric';

/** A criterion in the words that the judge gets. */
export function toQuestion({ name, ask, when, levels }: Criterion): LabelQuestion {
  const options = levels.map((level) => ({ value: level.name, about: level.description || undefined })).reverse();
  return when
    ? { name, ask, about: `Applies only when: ${when}`, options: [...options, { value: NOT_APPLICABLE }] }
    : { name, ask, options };
}
