import type { BuildStep, Prompt } from '@tutorgauge/domain';
import { DIAGNOSES } from '@tutorgauge/tasks/longterm';

/** A dry run assumes one proposed moment for this many of the student's turns. */
const TURNS_PER_PROPOSAL = 25;

const sentences = (count: number): string =>
  'The student has set out the first step, and asks what comes next. '.repeat(count);

function propose(tail: string): object {
  const turns = [...tail.matchAll(/^Turn (\d+)\. STUDENT:/gm)].map(([, number]) => Number(number));
  const texts = { situation: sentences(2), action: sentences(1), result: sentences(1) };
  const decision_points = turns
    .filter((_, at) => at % TURNS_PER_PROPOSAL === 0)
    .map((turn) => ({ turn_start: turn, turn_end: turn, cut_turn: turn, label: 'scaffolding', ...texts }));
  return { decision_points };
}

const ANSWERS: Record<BuildStep, (tail: string) => object> = {
  review: (tail) => Object.fromEntries([...tail.matchAll(/<(span_\d+)>/g)].map(([, tag]) => [tag!, 'personal'])),
  label: () => ({ scaffolding: 'yes', rigor: 'no' }),
  persona: () => ({ description: sentences(6) }),
  propose,
  draft: () => ({ evidence: sentences(5), diagnosis: DIAGNOSES[0], content: sentences(10) }),
  verify: () => ({ finding: sentences(3), accepted: true }),
};

/** What a dry run assumes that a model answers at a step of a build. */
export function typicalAnswer(step: BuildStep, { tail }: Pick<Prompt, 'tail'>): object {
  return ANSWERS[step](tail);
}
