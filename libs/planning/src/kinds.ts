import type { Model, Plan, PlanKind, WorkStage } from '@tutorgauge/domain';

/** The stages at which each kind of run does work of its own. */
const STAGES: Record<PlanKind['kind'], WorkStage[]> = {
  play: ['tutor', 'student', 'judge'],
  observe: ['judge'],
  rejudge: ['judge'],
  import: [],
};

export const worksAt = ({ kind }: PlanKind, stage: WorkStage): boolean => STAGES[kind].includes(stage);

/** The kind of the run that first made a run's trials. */
export const firstKind = (plan: PlanKind): 'play' | 'observe' | 'import' =>
  plan.kind === 'rejudge' ? plan.first : plan.kind;

export const rejudgedRun = (plan: PlanKind): string | null => (plan.kind === 'rejudge' ? plan.run_id : null);

/** The scorers whose verdicts a run takes over from another. */
export const keptScorers = (plan: PlanKind): string[] => (plan.kind === 'rejudge' ? plan.kept : []);

/** The models that a run calls, by role. */
export function calledModels(plan: Plan): Record<WorkStage, Model[]> {
  const at = (stage: WorkStage, models: Model[]): Model[] => (worksAt(plan, stage) ? models : []);
  return {
    tutor: at(
      'tutor',
      plan.cells.map(({ tutor }) => tutor),
    ),
    student: at('student', plan.student ? [plan.student] : []),
    judge: at('judge', [plan.judge]),
  };
}
