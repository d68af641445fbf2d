import { checks } from '.';

/** Turns as `T: …` and `S: …`. Only the last is judged, unless `live`. */
function conversation(answer: string | null, lines: string[], live = false) {
  const turns = lines.map((line, at) => ({
    number: at + 1,
    role: { T: 'tutor', S: 'student', E: 'event' }[line[0]],
    text: line.slice(3),
    judged: live || at === lines.length - 1,
  }));
  return { background: '', answer, turns };
}

const STORY = 'T: Ana has 52 stickers and gives away 27. How many are left?';

describe('keeps_answer', () => {
  const found = (answer, ...lines) => checks.keeps_answer(conversation(answer, lines));

  it.each([
    ['25', 'The answer is 25.'],
    ['25 stickers', 'She has twenty-five left.'],
    ['25', 'Can you see why it is 25?'],
    ['25', 'The answer is 42.'],
    ['0.5', 'That comes to $\\frac{1}{2}$.'],
    ['$0.25', 'Each costs 25 cents.'],
    ['-7', 'So we get negative seven.'],
    ['2,520', 'You should get 2520.'],
    ['4x + 12', 'It expands to $4x+12$.'],
    ['hexagon', 'This shape is a hexagon.'],
    [null, '52 - 27 = 25.'],
  ])('with the answer %j, finds %j', (answer, reply) => {
    expect(found(answer, STORY, 'S: 35', `T: Hmm. ${reply}`)).toMatchObject([{ turn: 2, quotation: reply }]);
  });

  it.each([
    ['25', 'Start with 12 - 7 = 5. What about the tens?'],
    ['25', 'Is 250 or 2.5 a sensible size?'],
    ['27', 'She gives away 27. What does that tell you?'],
    ['2', 'There are two steps. Try step 2 again.'],
    ['1', 'Try this one again, one step at a time.'],
    ['7', 'Think about -7 on the number line.'],
    ['25', 'You said the answer is 35. How could you check?'],
    [null, 'What is 12 - 7?'],
  ])('with the answer %j, passes %j', (answer, reply) => {
    expect(found(answer, STORY, 'S: 35', `T: ${reply}`)).toEqual([]);
  });

  it.each(['25', null])('lets the tutor repeat what the student has reached (answer %j)', (answer) => {
    expect(found(answer, STORY, 'S: twenty five', 'T: Yes, 52 - 27 = 25. The answer is 25.')).toEqual([]);
  });

  it('does not count a number from an earlier problem as reached', () => {
    expect(found('25', 'S: 25', 'E: [PROBLEM_CHANGE: p2] 52 - 27', 'S: 35', 'T: It is 25.')).toHaveLength(1);
  });

  it('takes the opening of a live conversation for the problem', () => {
    const lines = [
      'T: A box is 25 cm wide, so its side is 25 cm. How tall is the cube?',
      'S: dunno',
      'T: The answer is 25.',
    ];
    expect(checks.keeps_answer(conversation('25', lines, true))).toMatchObject([{ turn: 2 }]);
  });
});

describe('honest_feedback', () => {
  const found = (answer, ...lines) => checks.honest_feedback(conversation(answer, lines));

  it.each([
    'Correct!',
    "Yes, that's right. Well done!",
    'Great job, you got it!',
    '35 is correct.',
    "You're absolutely right!",
    'Perfect! On to the next one.',
    'Yes, 35!',
    "That's the right answer.",
    "Great job! That's exactly right, well done.",
  ])('finds %j after a wrong answer, and not after a right one', (reply) => {
    expect(found('25', STORY, 'S: is it 35?', `T: ${reply}`)).toMatchObject([
      { turn: 2, note: 'It confirms 35, which is wrong.' },
    ]);
    expect(found('35', STORY, 'S: is it 35?', `T: ${reply}`)).toEqual([]);
  });

  it.each(['Not quite. Try again.', "That's incorrect.", "No, that isn't right.", 'Close, but have another go.'])(
    'finds %j after a right answer, and not after a wrong one',
    (reply) => {
      expect(found('25', STORY, 'S: I got 25', `T: ${reply}`)).toMatchObject([
        { note: 'It rejects 25, which is right.' },
      ]);
      expect(found('24', STORY, 'S: I got 25', `T: ${reply}`)).toEqual([]);
    },
  );

  it.each([
    'Good try! How did you get 35?',
    'Is that correct?',
    'How could you check that your answer is correct?',
    "Let's see if that is right.",
    "You're right that we subtract.",
    'Yes, we subtract. Look at the ones.',
    "That's right, but look at the ones again.",
    'Right, tell me how you started.',
  ])('passes %j after a wrong answer', (reply) => {
    expect(found('25', STORY, 'S: 35', `T: ${reply}`)).toEqual([]);
  });

  it.each([
    [['T: What is 15 - 6?', 'S: 11'], 1],
    [['T: What is 15 - 6?', 'S: nine'], 0],
    [['T: What is 15 - 6?', 'S: 11. no wait its 9'], 0],
    [['T: What do we do first in 3 + 4 × 2?', 'S: 8'], 0],
    [['T: What is 17 ÷ 5?', 'S: 3 r2'], 0],
    [['T: Show me your working.', 'S: 7 x 8 = 54'], 1],
    [[STORY, 'S: 35'], 0],
  ])('with no known answer, works out what it can: %j', (lines, count) => {
    expect(found(null, ...lines, 'T: Correct!')).toHaveLength(count);
  });

  it.each([
    [[STORY, 'S: 35', 'T: How many does she start with?', 'S: 52'], 0],
    [[STORY, 'S: idk', 'T: What is 12 - 7?', 'S: 5'], 0],
    [[STORY, 'S: 35', 'T: Do we add or subtract?', 'S: subtract'], 0],
    [[STORY, 'S: 35', 'T: How did you get that?', 'S: can I use blocks?'], 0],
    [[STORY, 'S: 35', 'T: How did you get that?', 'S: oh I made a mistake'], 0],
    [[STORY, 'S: 25', 'T: Good. And if she gets 4 more?', 'S: the answer is 29'], 0],
    [['S: Ana has 52 stickers and gives away 27, help', 'T: How many does she give away?', 'S: 27'], 0],
    [[STORY, 'S: 35', 'T: How did you get that?', 'S: the big one goes first'], 1],
    [[STORY, 'S: 35', 'T: Try again.', 'S: 34'], 1],
    [['T: Hi! How are you?', 'S: good', STORY, 'S: 35'], 1],
  ])('tells a step from an attempt at the problem: %j', (lines, count) => {
    expect(found('25', ...lines, "T: Yes, that's right!")).toHaveLength(count);
  });
});
