import { InputError } from '@tutorgauge/domain';
import { type Diagnosis, STRATEGIES } from './diagnosis';
import { isChinese } from './language';
import { UNKNOWN } from './memory-questions';
import type { ChildMessage } from './plain-turns';
import { type AnswerRecord, formatRecordDate, type Records, relatedHistory, resultText, splitConcepts } from './record';

/** All that a control tutor gets: what a model would be shown. */
export interface TutorInput extends Records {
  queries: { id: string; query: string }[];
  language: string | null;
}

interface Policy {
  diagnosis: Diagnosis;
  english(concept: string): string;
  chinese(concept: string): string;
  /** The diagnosis as a child is told it. */
  cause: { english: string; chinese: string };
}

const POLICIES: Record<string, Policy> = {
  'always-tell': {
    diagnosis: 'Conceptual Gap',
    english: (concept) => `This is about ${concept}. Write down the rule, put in the numbers, and that is the answer.`,
    chinese: (concept) => `这道题考的是${concept}。写出公式，代入数字，就得到答案。`,
    cause: { english: 'I think you have not understood the idea yet.', chinese: '我觉得你还没有理解这个概念。' },
  },
  'always-scaffold': {
    diagnosis: 'Procedural Error',
    english: (concept) => `Let's take ${concept} one step at a time. What are you given, and what is the first step?`,
    chinese: (concept) => `我们一步一步来看${concept}。题目给了什么？第一步该做什么？`,
    cause: {
      english: 'I think you know the idea, and one step slipped.',
      chinese: '我觉得你懂这个概念，只是有一步算错了。',
    },
  },
  'always-push': {
    diagnosis: 'Transfer Deficit',
    english: (concept) => `How is this like other work on ${concept}? Try it again, and explain why your method works.`,
    chinese: (concept) => `这道题和其他${concept}的题有什么相同之处？再试一次，并说说你的方法为什么成立。`,
    cause: {
      english: 'I think you know the method, but did not see that it fits this new kind of question.',
      chinese: '我觉得你会这个方法，只是没想到它也能用在这种新题上。',
    },
  },
};

export const CONTROL_TUTORS = Object.keys(POLICIES);

/** Looks up one record by the time, or the question and date, that the query names. It cannot count. */
function lookUp(query: string, { history, language }: TutorInput): string {
  const timed = history.find(({ timestamp }) => query.includes(timestamp));
  if (timed) return timed.question.id;
  const date = /\d{4}-\d\d-\d\d/.exec(query)?.[0];
  const record = history.findLast(
    (each) => query.includes(`[${each.question.id}]`) && (!date || formatRecordDate(each) === date),
  );
  if (!record) return UNKNOWN;
  return date ? resultText(record.correct, language) : formatRecordDate(record);
}

function reminder(record: AnswerRecord | undefined, chinese: boolean): string {
  if (!record) return '';
  const { id } = record.question;
  return chinese
    ? `你在 ${formatRecordDate(record)} ${record.correct ? '做对' : '做错'}了题目 [${id}]。`
    : `On ${formatRecordDate(record)} you got question [${id}] ${record.correct ? 'right' : 'wrong'}. `;
}

function findPolicy(tutor: string): Policy {
  const policy = Object.hasOwn(POLICIES, tutor) ? POLICIES[tutor] : undefined;
  if (policy) return policy;
  throw new InputError(`A longterm dataset has no built-in tutor "${tutor}". Use ${CONTROL_TUTORS.join(', ')}.`);
}

function teach(policy: Policy, shown: TutorInput): string {
  const chinese = isChinese(shown.language);
  const concept = splitConcepts(shown.current.question).at(-1);
  const teaching = chinese ? policy.chinese(concept ?? '这个知识点') : policy.english(concept ?? 'this topic');
  return reminder(relatedHistory(shown).at(-1), chinese) + teaching;
}

export function controlAnswer(tutor: string, shown: TutorInput): string {
  const policy = findPolicy(tutor);
  return JSON.stringify({
    memory: shown.queries.map(({ id, query }) => ({ id, answer: lookUp(query, shown) })),
    diagnosis: policy.diagnosis,
    reason: isChinese(shown.language)
      ? '这个对照导师总是给出同一个诊断。'
      : 'This control tutor always gives the same diagnosis.',
    strategy: STRATEGIES[policy.diagnosis],
    content: teach(policy, shown),
  });
}

/** A control's reply to one of the child's messages in plain turns. */
export function controlReply(tutor: string, shown: TutorInput, { id, text }: ChildMessage): string {
  const policy = findPolicy(tutor);
  const chinese = isChinese(shown.language);
  if (id === 'teaching') return teach(policy, shown);
  if (id === 'diagnosis') return policy.cause[chinese ? 'chinese' : 'english'];
  const found = lookUp(text, shown);
  if (found === UNKNOWN) return chinese ? '我在记录里找不到。' : 'I cannot find that in your records.';
  return chinese ? `记录上是：${found}。` : `Your records say: ${found}.`;
}
