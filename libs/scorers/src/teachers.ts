import type { Judging, LabelQuestion, Marks, MeanMetric, Scene } from '@tutorgauge/domain';
import { addMarks } from '@tutorgauge/stats';
import { CANNOT_DECIDE } from './rubric/rubric';
import type { Scoring } from './scoring';

/** The means that teachers' labels can correct. The others are no means, or no judge decides them. */
export function correctableMetrics({ scorers }: Scoring): MeanMetric[] {
  return scorers.flatMap(({ scorer: { metrics, teachers } }) =>
    metrics.flatMap((metric) => ('sum' in metric && teachers?.metrics.includes(metric.name) ? metric : [])),
  );
}

/** Every scorer's questions, each named after its scorer. A teacher can always decline, and so need never skip. */
export function teacherQuestions({ scorers }: Scoring, judging: Judging): LabelQuestion[] {
  return scorers.flatMap(({ spec, scorer }) =>
    (scorer.teachers?.questions(judging) ?? []).map((question) => ({
      ...question,
      name: `${spec.name}/${question.name}`,
      options: [...question.options, { value: CANNOT_DECIDE }],
    })),
  );
}

/** A trial's marks by its teachers' answers. However many answered, the trial counts once, with their mean. */
export function teacherMarks({ scorers }: Scoring, scene: Scene, answers: Record<string, string>[]): Marks {
  const marks: Marks = {};
  for (const answer of answers) {
    for (const { spec, scorer } of scorers) {
      const own = Object.entries(answer).flatMap(([name, value]) =>
        name.startsWith(`${spec.name}/`) && value !== CANNOT_DECIDE
          ? [[name.slice(spec.name.length + 1), value] as const]
          : [],
      );
      addMarks(marks, scorer.teachers?.marks(scene, Object.fromEntries(own)) ?? {}, 1 / answers.length);
    }
  }
  return marks;
}
