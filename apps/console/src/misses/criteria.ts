import type { Marks, MetricInfo } from '@tutorgauge/domain';

/** Only a rubric's judge may leave a metric undecided. */
export const isCriterion = ({ undecided }: MetricInfo): boolean => Boolean(undecided);

/** Whether a criterion was missed in a trial's marks, or at least once in a cell's totals. */
export const isMissed = ({ sum, count }: MetricInfo, marks: Marks): boolean => (marks[sum!] ?? 0) < (marks[count] ?? 0);
