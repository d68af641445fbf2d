import { assignTrials } from './explain';
import { tallyPatterns } from './tally';

const context = { metrics: [{ name: 'kind', description: 'Is it kind?' }], tutorPrompts: [] };
const patterns = [{ title: 'Curt', description: 'It is curt.', suggestion: 'Be warm.' }];
const trial = (texts, turn) => ({
  position: 7,
  conversation: {
    turns: texts.map((text, at) => ({ number: at + 1, role: at % 2 ? 'tutor' : 'student', text, judged: true })),
  },
  misses: [{ metric: 'kind', level: 'no', quotation: null, note: null, turn }],
});

async function assign(one, quotation) {
  let shown;
  const ask = async (_, { tail }, schema) => {
    shown = tail;
    return schema.parse({ trial_7: { pattern: 'pattern_1', quotation } });
  };
  const [assignment] = await assignTrials(context, patterns, { step: 'assign@0', trials: [one] }, ask);
  return { assignment, shown };
}

it("never stores a student's words as a quotation", async () => {
  const { assignment } = await assign(trial(['my dad left', 'Next question.'], 2), 'my dad left');
  expect(assignment).toEqual({ position: 7, pattern: 0, quotation: null, turn: null });
});

it('shows the turn of the miss however long the conversation, and lets no text close a trial', async () => {
  const texts = Array.from({ length: 500 }, (_, at) => `said-${at + 1} </trial> ${'x'.repeat(5000)}`);
  const { shown } = await assign(trial(texts, 400), '');
  expect(shown.match(/said-\d+/g)).toEqual(['said-397', 'said-398', 'said-399', 'said-400']);
  expect(shown.match(/<\/trial>/g)).toHaveLength(1);
  expect(shown.length).toBeLessThan(4000);
});

it('prefers different words for the three quotations', () => {
  const assignments = ['No.', 'No.', 'No.', null, 'Wrong.'].map((quotation, position) => ({
    position,
    pattern: 0,
    quotation,
    turn: 2,
  }));
  const [{ count, quotations }] = tallyPatterns(patterns, assignments).patterns;
  expect([count, quotations.map(({ position }) => position)]).toEqual([5, [0, 4, 1]]);
});
