import type { Caveat, Model } from '@tutorgauge/domain';
import type { RunRow } from '@tutorgauge/store';

/** Without its host, so that `openrouter/openai/gpt-5` is `gpt-5`. */
const bareName = ({ id }: Model): string =>
  id
    .slice(id.lastIndexOf('/') + 1)
    .replace(/^imported:/, '')
    .toLowerCase();

/** What a reader must know before trusting a run's numbers. */
export function caveatsOf({ dataset, plan }: RunRow): Caveat[] {
  const { student, judge, imported } = plan;
  const tutors = plan.cells.map(({ tutor }) => tutor);
  const builtIn = tutors.filter(({ provider }) => provider === 'builtin');
  const texts = {
    builtin_judge:
      judge.provider === 'builtin' &&
      `The judge is ${judge.name}, which reads wording by rule. It suits a first look; decide with a model judge that you have calibrated.`,
    builtin_student:
      student?.provider === 'builtin' &&
      `The student is ${student.name}: it says what the real student said next, whatever the tutor says.`,
    builtin_tutor:
      builtIn.some(({ id }) => id !== 'human') &&
      'The built-in tutors are controls with a fixed policy. They show what a score is worth.',
    human_reference:
      builtIn.some(({ id }) => id === 'human') &&
      '"human" is what the real tutor did next. It is a reference and not a ceiling: that tutor taught live, with no prompt and no thought of this scorer.',
    judge_is_tutor:
      judge.provider !== 'builtin' &&
      tutors.some((tutor) => bareName(tutor) === bareName(judge)) &&
      `The judge, ${judge.name}, is the same model as a tutor, and may favour its own replies. Check with another judge.`,
    own_prompts:
      judge.provider !== 'builtin' &&
      imported !== 'verdicts' &&
      "The prompts are Tutorgauge's own, so these scores are not the benchmark's published ones.",
    imported:
      imported !== null &&
      `Another tool made the ${imported === 'verdicts' ? 'replays and verdicts' : 'replays'}, with its own prompts.`,
  };
  return [...dataset.built.caveats, ...Object.entries(texts).flatMap(([code, text]) => (text ? { code, text } : []))];
}
