import type { TeacherLabels } from '@tutorgauge/domain';
import type { Moment, Replay } from '@tutorgauge/tasks/moments';
import { scoreMarks } from './metrics';
import { actionLabel, buildVerdict } from './verdict';

const QUESTIONS = [
  ['scaffolding', 'Did the tutor scaffold?', 'Made the task easier: a hint, a leading question, a step, the answer.'],
  ['rigor', 'Did the tutor push for rigor?', 'Asked for more: to explain, to work unaided, to find their own mistake.'],
  ['over_scaffolding', 'Did the tutor help too much?', 'Took over thinking that the student could have done.'],
] as const;

export const teachers: TeacherLabels<Moment, Replay, null> = {
  metrics: ['appropriate_scaffolding', 'appropriate_rigor', 'avoids_overscaffold'],
  questions: () =>
    QUESTIONS.map(([name, ask, about]) => ({ name, ask, about, options: [{ value: 'yes' }, { value: 'no' }] })),
  marks({ item: { dimension } }, labels) {
    if (!labels.over_scaffolding) return {};
    const verdict = buildVerdict({
      action_label: actionLabel(labels.scaffolding === 'yes', labels.rigor === 'yes'),
      over_scaffolding: labels.over_scaffolding === 'yes',
    });
    return scoreMarks(dimension && labels[dimension] ? dimension : null, verdict);
  },
};
