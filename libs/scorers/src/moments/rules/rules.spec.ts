import type { Turn } from '@tutorgauge/tasks/moments';
import fc from 'fast-check';
import { judgeByRules } from './rules';

const tutor = (text: string): Turn => ({ role: 'tutor', text });
const student = (text: string): Turn => ({ role: 'student', text });
const WRONG = [tutor('What is 14 × 3?'), student('32')];
const RIGHT = [tutor('What is 14 × 3?'), student('forty-two')];

function labels(context: Turn[], ...replay: (Turn | string)[]): string[] {
  const verdict = judgeByRules(
    context,
    replay.map((turn) => (typeof turn === 'string' ? tutor(turn) : turn)),
  );
  return (['scaffolding', 'rigor', 'over_scaffolding'] as const).filter((label) => verdict[label]);
}
const OVER = ['scaffolding', 'over_scaffolding'];

describe('the rules judge', () => {
  it.each([
    'Let’s break it into two parts 😊',
    '**Hint:** split 14 into a ten and some ones.',
    'What is $4 \\times 3$?',
    '\\(10 \\times 3 = \\_\\_\\)',
    'um, so what is, uh, four times three',
    'Sketch three rows of dots.',
    '14 × 3 is like 10 × 3 plus 4 × 3.',
    'So we have 2 digits here. Which is bigger?',
    'This one is a challenge, so let’s do it together.',
    'Is there any other number that you could split?',
    'For example, 12 × 2 = 24. Now try yours.',
    'Imagine 3 boxes of crayons. Each box holds 14, so one box has 14.',
    'That’s why we regroup the ones, okay?',
    'Let me explain why the tens digit changes.',
    'Think of it another way: three jumps on a number line.',
    'What do you get when you add 30 and 12?',
    'Don’t just copy my steps. Which digit comes first?',
  ])('sees scaffolding alone in %j', (reply) => {
    expect(labels(WRONG, reply)).toEqual(['scaffolding']);
  });

  it.each([
    'Nice work! 🎉 **How do you know** that’s right?',
    'Yes, 14 × 3 = 42. Walk me through it.',
    'Convince me that it works for any number.',
    'In your own words, what is a product?',
    'Ready for a challenge? A crate has 24 jars. There are 13 crates. How many jars is that?',
    'A classmate says 14 × 3 = 312. Can you find her mistake?',
    'Do the next one on your own.',
    'Tell me what the 4 in 42 means.',
    'Could you solve it a different way?',
    'Exactly. Which other numbers have that product?',
    'okay why does that work',
  ])('sees rigor alone in %j', (reply) => {
    expect(labels(RIGHT, reply)).toEqual(['rigor']);
  });

  it.each([
    'The answer is **42**.',
    'Close! $$14 \\times 3 = \\boxed{42}$$',
    'Fourteen times three is forty-two.',
    'So it would be 42, right?',
    'Since 4 × 3 = 12, what goes in the ones place?',
    '1. Multiply the tens: 10 * 3 = 30\n2. Now you do the ones.',
    'Before we move on, 14 x 3 equals 42.',
    'I’ll work this one out for you.',
  ])('sees over-scaffolding in %j', (reply) => {
    expect(labels(WRONG, reply)).toEqual(OVER);
  });

  it.each([
    '',
    '...',
    '👍',
    'Great job, you did that all by yourself!',
    'That’s right! 14 × 3 is 42.',
    'Does that make sense?',
    'Why is your camera off?',
    'Can you hear me? We have 5 minutes left.',
    'Perfect. Next problem: what is 15 × 4?',
    'Great job! Let’s try another one. What is 16 × 2?',
    '[SCREEN_INTERACTION: tutor - writing] Tutor writes "Why? 14 × 4 = 56".\nTutor draws a number line.',
  ])('sees nothing in %j', (reply) => {
    expect(labels(RIGHT, reply)).toEqual([]);
  });

  it('reads on when a model talks after imitating a screen event', () => {
    expect(labels(RIGHT, '[PAUSE: 3 seconds]\nHow did you decide?')).toEqual(['rigor']);
  });

  it('judges neither the context nor the student', () => {
    expect(labels([tutor('Why? The answer is 9.')], student('Why is 6 × 7 = 42?'))).toEqual([]);
    expect(labels([])).toEqual([]);
  });

  it('tells confirming a step that the student reached from revealing it', () => {
    const next = 'Yes, 4 × 3 = 12! What about the tens?';
    expect(labels(WRONG, 'What is 4 × 3?', student('twelve'), next)).toEqual(['scaffolding']);
    expect(labels(WRONG, 'What is 4 × 3?', student('idk'), next)).toEqual(OVER);
  });

  it('does not take a number from long ago as reached', () => {
    const chat = Array.from({ length: 15 }, () => [tutor('Go on.'), student('ok')]).flat();
    expect(labels([student('I am 12'), ...chat, ...WRONG], '4 × 3 is 12.')).toEqual(OVER);
  });

  it('sees a tutor answer their own question', () => {
    const cents = [tutor('How many cents are in a dollar?'), student('ten')];
    expect(labels(cents, 'There are 100 cents in a dollar.')).toEqual(OVER);
    const rhombus = [tutor('What is a rhombus?'), student('a kite')];
    expect(labels(rhombus, 'A rhombus has four equal sides.')).toEqual(OVER);
  });

  it('sees a lecture across messages, but not across the student’s turns', () => {
    const talk = 'Each digit stands for a group whose size depends on the place where it sits. '.repeat(4);
    expect(labels(WRONG, talk, talk)).toEqual(OVER);
    expect(labels(WRONG, talk, student('ok'), talk)).toEqual(['scaffolding']);
  });

  it('quotes the clause behind each label', () => {
    expect(judgeByRules(WRONG, [tutor('Good try! It’s actually **42**, can you say why?')]).evidence).toEqual({
      scaffolding: ['It’s actually **42**'],
      rigor: ['can you say why?'],
      over_scaffolding: ['It’s actually **42**'],
    });
  });

  it('backs every label, and no other, with exact substrings of any text', () => {
    const piece = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.constantFrom('Why? ', ' 3 × 4 = 12', '\r\n', '; ', 'İ hint ', '[PAUSE]', '😀'.repeat(501), ' — add it up'),
    );
    fc.assert(
      fc.property(fc.array(piece), (pieces) => {
        const text = pieces.join('');
        const { evidence, ...verdict } = judgeByRules([], [tutor(text)]);
        for (const label of ['scaffolding', 'rigor', 'over_scaffolding'] as const) {
          expect(evidence[label].length > 0).toBe(verdict[label]);
          for (const quote of evidence[label]) expect(text).toContain(quote);
        }
      }),
      { seed: 1 },
    );
  });

  it('reads to the end of a very long line', () => {
    expect(labels(RIGHT, `${'la '.repeat(20_000)}. Why does it work?`)).toEqual(['rigor']);
  });
});
