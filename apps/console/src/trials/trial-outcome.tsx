import { IconAlertTriangle } from '@tabler/icons-react';
import type { Stage, TrialSummary } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { getViews } from '../benchmarks/views';

export const STAGES: Record<Stage, string> = {
  scored: 'Scored',
  failed: 'Failed',
  planned: 'Not started',
  tutor: 'With the tutor',
  student: 'With the student',
  judge: 'With the judge',
  batched: 'In a batch',
};

export function TrialOutcome({ benchmark, trial }: { benchmark: string; trial: TrialSummary }): ReactNode {
  const { Outcome } = getViews(benchmark);
  if (trial.stage === 'scored' && trial.marks) return <Outcome marks={trial.marks} />;
  if (!trial.failure) return <span className="muted">{STAGES[trial.stage]}</span>;
  return (
    <span className="with-icon warn">
      <IconAlertTriangle size={15} aria-hidden />
      The {trial.failure.role} failed
    </span>
  );
}
