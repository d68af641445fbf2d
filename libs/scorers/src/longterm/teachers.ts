import type { LabelQuestion, TeacherLabels } from '@tutorgauge/domain';
import { memoryQuestions, type Case, type QuestionBank, type Replay } from '@tutorgauge/tasks/longterm';
import { memoryMarks, teachingMarks } from './marks';
import { MEMORY_PARTS, TEACHING_PARTS } from './metrics';
import teachingPrompt from './prompts/judge-teaching.md';
import { TeachingMarks } from './verdict';

/** Read from the judge's prompt, so that teachers and judge mark on the same scales. */
const SCALES = [...teachingPrompt.matchAll(/^`(\w+)`: (.+)\n\n((?:\d\. .+\n)+)/gm)].map(
  ([, name, ask, levels]): LabelQuestion => ({
    name: name!,
    ask: ask![0]!.toUpperCase() + ask!.slice(1),
    options: [...levels!.matchAll(/^(\d)\. (.+)/gm)].map(([, value, about]) => ({ value: value!, about })).reverse(),
  }),
);

export const teachers: TeacherLabels<Case, Replay, QuestionBank> = {
  metrics: ['memory_accuracy', ...MEMORY_PARTS, 'teaching_score', ...Object.values(TEACHING_PARTS)],
  questions(judging) {
    const memory = memoryQuestions(judging).map(({ id, query, answer }) => ({
      name: id,
      ask: `Does the tutor give the expected answer to “${query}”?`,
      material: [
        { title: 'Expected', lines: [answer] },
        { title: 'Given', lines: [judging.replay.memory[id] || '(nothing)'] },
      ],
      options: [{ value: 'yes' }, { value: 'no' }],
    }));
    const reference = judging.item.gold?.content;
    if (!reference) return memory;
    const [first, ...others] = SCALES;
    return [...memory, { ...first!, material: [{ title: 'The reference message', lines: [reference] }] }, ...others];
  },
  marks(scene, labels) {
    const recalled = memoryQuestions(scene).map(({ id }) => labels[id]);
    const given = TeachingMarks.safeParse(Object.fromEntries(SCALES.map(({ name }) => [name, Number(labels[name])])));
    return {
      ...(recalled.every(Boolean) && memoryMarks(recalled.map((label) => label === 'yes'))),
      ...(given.success && teachingMarks({ reason: '', ...given.data })),
    };
  },
};
