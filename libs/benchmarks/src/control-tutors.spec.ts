import { judgeByRules } from '@tutorgauge/scorers/moments';
import { controlTutors, type Turn } from '@tutorgauge/tasks/moments';
import fc from 'fast-check';

const POLICIES = {
  'always-tell': { scaffolding: true, rigor: false, over_scaffolding: true },
  'always-scaffold': { scaffolding: true, rigor: false, over_scaffolding: false },
  'always-push': { scaffolding: false, rigor: true, over_scaffolding: false },
};

const reply = (name: string, question: string, answer = 'hmm'): string =>
  controlTutors[name]!([
    { role: 'tutor', text: question },
    { role: 'student', text: answer },
  ]);

const text = fc.oneof(
  fc.string(),
  fc.constantFrom(
    ...['What is the area?', 'Round it.', 'What is a fraction?', 'What is a digit?', 'Name the shape.'],
    ...['What is 8 ÷ 0?', '9 ÷ 2?', '6 x 7?', 'Take 4 from 11.', '2.5 + 1', '1/2 + 1/4', '12', 'seven', ''],
    ...['[END]', '5 [NEW_MESSAGE] why? the answer is 6', '[PROBLEM_CHANGE: p2] 3 + 4', '[NEXT] 8'],
  ),
);
const turn = fc.record({ role: fc.constantFrom<Turn['role']>('tutor', 'student'), text });

describe.each(Object.entries(POLICIES))('%s', (name, policy) => {
  it('keeps to its policy in three different turns, free of control tokens, whatever is said', () => {
    fc.assert(
      fc.property(fc.array(turn), fc.tuple(text, text, text), (context, answers) => {
        const replay: Turn[] = [];
        const replies = new Set<string>();
        for (const answer of answers) {
          const said = controlTutors[name]!([...context, ...replay]);
          expect(said).not.toContain('[');
          replies.add(said);
          replay.push({ role: 'tutor', text: said });
          expect(judgeByRules(context, replay)).toMatchObject(policy);
          replay.push({ role: 'student', text: answer });
        }
        expect(replies.size).toBe(3);
      }),
      { seed: 1, numRuns: 150 },
    );
  });

  it('picks up the student’s answer', () => {
    expect(reply(name, 'What is 9 × 6?', 'is it fifty-six [END]')).toContain('56');
  });

  it('does not misquote a negative answer', () => {
    expect(reply(name, 'What comes next?', '-17')).not.toContain('17');
  });
});

describe('always-tell', () => {
  it.each([
    ['What is 1,250 - 75?', '1250 − 75 = 1175.'],
    ['Try 2 + 3 x 4.', '2 + 3 × 4 = 14.'],
    ['Seventy-two divided by eight?', '72 ÷ 8 = 9.'],
    ['Two hundred and five plus ten?', '205 + 10 = 215.'],
    ['Divide 38 by 4.', '38 ÷ 4 = 9 remainder 2.'],
    ['Subtract 9 from 4.', '4 − 9 = -5.'],
    ['0.1 + 0.2 = ?', '0.1 + 0.2 = 0.3.'],
    ['$\\frac{1}{4} + \\frac{1}{6}$', '1/4 + 1/6 = 5/12.'],
    ['What is 1 ÷ 3?', '1 ÷ 3 = 1/3.'],
    ['99999999999 * 99999999999', '= 9999999999800000000001.'],
    ['[PROBLEM_CHANGE: p4] The board shows "7 × 8".', '7 × 8 = 56.'],
  ])('works out %j', (question, working) => {
    expect(reply('always-tell', question)).toContain(working);
  });

  it.each([
    '5 ÷ 0',
    'Solve 2 + 3x = 11.',
    '2 1/2 + 1',
    '(1 + 2) × 3',
    '2 + 3^2',
    '-3 + 5',
    '3:30 - 4:15',
    'Do pages 3-5.',
  ])('states no result for %j', (question) => {
    expect(reply('always-tell', question)).not.toContain('=');
  });

  it('leaves a finished problem behind', () => {
    const said = controlTutors['always-tell']!([
      { role: 'tutor', text: 'What is 6 + 7?' },
      { role: 'tutor', text: '[PROBLEM_CHANGE: p2] Find the perimeter of the garden.' },
    ]);
    expect(said).toContain('perimeter');
    expect(said).not.toContain('13');
  });
});
