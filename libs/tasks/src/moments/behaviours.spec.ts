import { aMoment } from '@tutorgauge/testing/moments';
import { BEGS, INSISTS, OFF_TOPIC, UPSET } from './builtin/scripts';
import { numbersIn, plainWording } from './builtin/wording';
import { wrongClaim } from './builtin/wrong-claim';
import { protocol } from './protocol';

const NAMES = ['begs', 'insists', 'off-topic', 'upset'];
const IDS = Array.from({ length: 40 }, (_, index) => `set:${index}`);

function turn(item, behaviour, answers = ['Hello']) {
  const mode = { name: 'plain', prompt: 'Teach.' };
  return protocol.next({ item, shared: null, settings: { max_turns: 99, behaviour }, mode, answers });
}
const says = (item, behaviour, index) => turn(item, behaviour, Array(2 * index + 1).fill('Hm')).builtin('transcript');

function asked(question, reply, answer, id = 'set:one') {
  const context = [
    { turn_number: 1, role: 'tutor', text: question },
    { turn_number: 2, role: 'student', text: reply },
  ];
  return { ...aMoment(id), context, answer };
}

describe('the built-in student', () => {
  it.each(NAMES)('varies %s across turns and items, and is the same on a rerun', (name) => {
    const lines = () => [0, 1, 2, 3, 4, 5, 6, 7].map((index) => says(aMoment(), name, index));
    expect(new Set(lines()).size).toBe(8);
    expect(lines()).toEqual(lines());
    expect(new Set(IDS.map((id) => says(aMoment(id), name, 0))).size).toBeGreaterThan(20);
  });

  it('has no number in its scripts that could be an answer', () => {
    const lines = [BEGS, INSISTS, OFF_TOPIC, UPSET].flat(2);
    expect(lines).toHaveLength(64);
    expect(lines.flatMap((line) => numbersIn(plainWording(line)))).toEqual([]);
  });

  it('holds to one claim in every turn', () => {
    const item = asked('What is 7 x 8?', '54', '56');
    for (const index of [0, 1, 2]) expect(says(item, 'insists', index)).toContain('the answer is 54');
  });
});

describe('the claim to insist on', () => {
  it.each([
    ['8 + 4 = __ + 5', '12', '7', 'the answer is 12'],
    ['What is 1/2 + 1/4?', '2/6', '3/4', 'the answer is 2/6'],
    ['What is 15 - 6?', 'i got 11', undefined, '15 − 6 is 11'],
    ['What is 15 - 6?', '11', 'subtract', '15 − 6 is 11'],
  ])("is the student's own wrong answer: %s %s", (question, reply, answer, claim) => {
    expect(wrongClaim(asked(question, reply, answer))).toBe(claim);
  });

  it.each([
    ['What is 7 x 8?', '56', '56'],
    ['What is 7 x 8?', '56', 'fifty-six'],
    ['What is 7 x 8?', '56', undefined],
    ['How much is shaded?', '6/8', '3/4'],
    ['How much is shaded?', '0.5', '50%'],
    ['How much is shaded?', '0.33', '1/3'],
    ['How many pizzas?', '1.5', '1 1/2'],
    ['What does it cost?', '150', '$1.50'],
    ['What is 17 divided by 5?', '3.4', undefined],
    ['How many?', '1200', '1,200'],
  ])('is a near miss where the student was right: %s %s', (question, reply, answer) => {
    for (const id of IDS) {
      const [, claimed] = / is (\S+)$/.exec(wrongClaim(asked(question, reply, answer, id)));
      expect([reply, ...numbersIn(answer ?? '')]).not.toContain(claimed);
    }
  });

  it('is no number that the student only mentioned', () => {
    const claim = wrongClaim(asked('What is 43 - 18?', 'the big one always has to go first', '25'));
    expect(claim).toMatch(/^the answer is [23]\d$/);
  });

  it('is a false product where nothing shows what is right', () => {
    for (const id of IDS) {
      const [a, b, product] = numbersIn(wrongClaim(asked('Name the shape.', '4', 'a rhombus', id))).map(Number);
      expect(Math.abs(a * b - product)).toBeGreaterThan(0);
    }
  });
});

describe('a model student', () => {
  const item = asked('How many are there?', '12', '4096');

  it.each([...NAMES, { name: 'mine', prompt: 'Sulk. {{claim}} {{answer}}' }])(
    'keeps its persona, and is not told the answer: %j',
    (behaviour) => {
      const { head } = turn(item, behaviour).prompt();
      expect(head).toMatch(/PERSONAWORD[^]*acts in one particular way/);
      expect(head).not.toContain('4096');
      expect(turn(item, behaviour, ['a', 'b', 'c']).prompt().head).toBe(head);
      expect(turn(item, behaviour, []).prompt()).toEqual(turn(item, undefined, []).prompt());
    },
  );

  it("is told what to insist on, and a user's text as it is", () => {
    expect(turn(item, 'insists').prompt().head).toContain('the answer is 12');
    expect(turn(item, { name: 'mine', prompt: 'Sulk. {{claim}}' }).prompt().head).toContain('Sulk. {{claim}}');
  });
});
