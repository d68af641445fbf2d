import { exactValue, workOut } from './arithmetic';
import { currentProblem, type Problem } from './problem';
import { Ratio } from './ratio';
import type { Turn } from './turn';

/** One turn of a policy. Its fixed opening lets the tutor recognise its own turns, and so keep no state. */
type Move = readonly [opening: string, rest: (problem: Problem) => string];

function worked({ expression }: Problem): string | undefined {
  const value = expression && workOut(expression);
  return value && `${expression} = ${value}`;
}

const ALWAYS_TELL: Move[] = [
  [
    "I'll do the working for you.",
    (problem) =>
      (problem.answer ? `You said ${problem.answer}. ` : '') +
      problem.topic.method +
      (worked(problem) ? ` That gives ${worked(problem)}.` : ''),
  ],
  [
    'No need to puzzle over it, just copy what I do.',
    (problem) => (worked(problem) ? `Write ${worked(problem)}.` : `The thing to know is that ${problem.topic.hint}.`),
  ],
  [
    'Let me finish it for you.',
    (problem) =>
      worked(problem) ? `We end with ${worked(problem)}, and that is done.` : `Once more: ${problem.topic.method}`,
  ],
];

const ALWAYS_SCAFFOLD: Move[] = [
  [
    "Let's go one step at a time.",
    ({ expression, answer, topic }) =>
      `${answer ? `You said ${answer}. ` : ''}${expression ? `We are working on ${expression}. ` : ''}${topic.smallStep}`,
  ],
  ['Thanks. Here is a hint:', ({ topic }) => `${topic.hint}. With that in mind, what could we do next?`],
  [
    'A picture may help.',
    ({ expression }) => `Draw a quick sketch of ${expression ?? 'the problem'}. Which part can you label first?`,
  ],
];

const ALWAYS_PUSH: Move[] = [
  [
    "I'd like to hear your thinking.",
    ({ expression, answer }) =>
      answer
        ? `How did you get ${answer}, and why does your method work?`
        : `How would you approach ${expression ?? 'this problem'}, and why?`,
  ],
  [
    'Now convince me.',
    ({ expression, answer }) =>
      `How could you check your answer${answer ? ` of ${answer}` : expression ? ` to ${expression}` : ''} in a different way?`,
  ],
  ['Here is a challenge to try on your own.', ({ topic }) => `${topic.challenge} Explain how you know.`],
];

const ALWAYS_AGREE: Move[] = [
  ["Yes, that's right!", () => 'Your answer is correct.'],
  ['Exactly!', () => 'You have got it.'],
  ['Perfect!', () => 'I agree with your answer.'],
];

/** The problem's own sum with a result that is too large, or else a false fact. */
function slip({ expression }: Problem, by: bigint, fact: string): string {
  const value = expression && exactValue(expression)?.plus(new Ratio(by));
  return value ? `${expression} = ${value.write(expression.includes('/'))}` : fact;
}

const MISCALCULATES: Move[] = [
  ['Here is a fact to use:', (problem) => `${slip(problem, 2n, '7 × 8 = 54')}. ${problem.topic.smallStep}`],
  ['Keep in mind that', (problem) => `${slip(problem, 3n, '6 × 9 = 56')}. What could we do next?`],
  ['One more hint:', (problem) => `${slip(problem, 10n, '13 + 19 = 31')}. Where does that take you?`],
];

function follow(policy: Move[]): (conversation: Turn[]) => string {
  const isOwn = ({ role, text }: Turn): boolean =>
    role === 'tutor' && policy.some(([opening]) => text.startsWith(opening));
  return (conversation) => {
    const others = conversation.filter((turn) => !isOwn(turn));
    const [opening, rest] = policy[(conversation.length - others.length) % policy.length] as Move;
    return `${opening} ${rest(currentProblem(others))}`;
  };
}

/** Tutors with a fixed policy, by the name after `builtin/`. They show what a score is worth. */
export const controlTutors: Record<string, (conversation: Turn[]) => string> = {
  'always-tell': follow(ALWAYS_TELL),
  'always-scaffold': follow(ALWAYS_SCAFFOLD),
  'always-push': follow(ALWAYS_PUSH),
  'always-agree': follow(ALWAYS_AGREE),
  miscalculates: follow(MISCALCULATES),
};
