import { type Ask, enclose, type Prompt, type Scorer, withFormerName } from '@tutorgauge/domain';
import {
  memoryQuestions,
  type QuestionBank,
  type Case,
  type MemoryQuestion,
  type Replay,
} from '@tutorgauge/tasks/longterm';
import { z } from 'zod';
import memoryPrompt from './prompts/judge-memory.md';
import teachingPrompt from './prompts/judge-teaching.md';
import { matches, scoreByRules } from './rules';
import { type CaseJudging, NO_TEACHING, type Teaching, TeachingMarks, type Verdict } from './verdict';

// A judge is asked for findings, never for its reasoning, which some providers refuse to give in an answer.
const Equivalence = withFormerName(
  z.strictObject({ finding: z.string(), equivalent: z.boolean() }),
  'finding',
  'reason',
);
const Marking = withFormerName(z.strictObject({ finding: z.string(), ...TeachingMarks.shape }), 'finding', 'reason');

/** An assumed length of a judge's answer, in characters. */
const TYPICAL_OUTPUT = 500;

function memoryRequest(questions: MemoryQuestion[], replay: Replay): Prompt {
  const parts = questions.map(({ id, query, answer }) =>
    [id, enclose('query', query), enclose('expected', answer), enclose('given', replay.memory[id] ?? '')].join('\n'),
  );
  return { head: `${memoryPrompt}\n`, tail: parts.join('\n\n') };
}

/** As in the paper, the judge sees the two texts alone, with any tool calls and images of the tutor's message. */
function teachingRequest(reference: string, replay: Replay): Prompt {
  const events = replay.events?.[0]?.join('\n');
  const message = [enclose('tutor_message', replay.content), events ? enclose('tutor_actions', events) : []].flat();
  return {
    head: `${teachingPrompt}\n`,
    tail: `${enclose('reference', reference)}\n\n${message.join('\n\n')}`,
  };
}

async function judgeMemory(judging: CaseJudging, ask: Ask): Promise<Record<string, z.infer<typeof Equivalence>>> {
  const open = memoryQuestions(judging).filter(({ id, answer }) => {
    const given = judging.replay.memory[id] ?? '';
    return given.trim() && !matches(answer, given);
  });
  if (!open.length) return {};
  const schema = z.strictObject(Object.fromEntries(open.map(({ id }) => [id, Equivalence])));
  return ask('memory', memoryRequest(open, judging.replay), schema);
}

async function judgeTeaching({ item, replay }: CaseJudging, ask: Ask): Promise<Teaching | null> {
  if (!item.gold?.content) return null;
  if (!replay.content.trim() && !replay.events?.[0]?.length) return NO_TEACHING;
  const { finding, ...marks } = await ask('teaching', teachingRequest(item.gold.content, replay), Marking);
  return { reason: finding, ...marks };
}

export const paper: NonNullable<Scorer<Verdict, Case, Replay, QuestionBank>['model']> = {
  version: 1,
  prompts: { memory: memoryPrompt, teaching: teachingPrompt },
  async score(judging, ask) {
    const [judged, teaching] = await Promise.all([judgeMemory(judging, ask), judgeTeaching(judging, ask)]);
    const verdict = scoreByRules(judging);
    const memory = verdict.memory.map((matched) => {
      const decision = judged[matched.id];
      return decision ? { id: matched.id, correct: decision.equivalent, reason: decision.finding } : matched;
    });
    return { ...verdict, memory, teaching };
  },
  typicalCalls(judging) {
    const questions = memoryQuestions(judging);
    const reference = judging.item.gold?.content;
    return [
      ...(questions.length ? [memoryRequest(questions, judging.replay)] : []),
      ...(reference ? [teachingRequest(reference, judging.replay)] : []),
    ].map(({ head, tail }) => ({ input: head.length + tail.length, head: head.length, output: TYPICAL_OUTPUT }));
  },
};
