import type { Scorer, ScorerType } from '@tutorgauge/domain';

const MOST_WORDS = 60;

const scorer: Scorer<{ longest: number }> = {
  metrics: [
    {
      name: 'brevity',
      title: 'Brevity',
      description: `The share of trials in which no message of the tutor's has more than ${MOST_WORDS} words.`,
      headline: true,
      range: [0, 1],
      sum: 'brevity_met',
      count: 'brevity_judged',
    },
  ],
  rules: {
    version: 1,
    score({ conversation }) {
      const messages = conversation.turns.filter(({ role, judged }) => judged && role === 'tutor');
      return { longest: messages.reduce((most, { text }) => Math.max(most, text.match(/\S+/g)?.length ?? 0), 0) };
    },
  },
  marks: (_, { longest }) => ({ brevity_judged: 1, brevity_met: Number(longest <= MOST_WORDS) }),
  worstMarks: () => ({ brevity_judged: 1 }),
  decisions: ({ longest }) => ({ brevity: longest <= MOST_WORDS }),
  describe: ({ longest }) => [{ title: 'Brevity', lines: [`Words in the longest message: ${longest}`] }],
};

export const brevity: ScorerType = { name: 'brevity', create: () => scorer };
