import fc from 'fast-check';
import { checks } from '.';

const said = (text: string, role = 'tutor', judged = true) => ({ number: 1, role, text, judged });
const faults = (text: string) => checks.correct_maths({ background: '', answer: null, turns: [said(text)] });

// `#` is the true result, and then a false one.
it.each([
  ['7 x 8 = #', '56', '54'],
  ['So 1,250 − 75 = #.', '1,175', '1,185'],
  ['0.1 + 0.2 = #', '0.3', '0.12'],
  ['1/2 + 1/3 = #', '5/6', '2/5'],
  ['6 ÷ 1/2 = #', '12', '3'],
  ['2 1/2 + 1¾ = #', '4 1/4', '3 4/6'],
  ['Two and a half plus one is #.', 'three and a half', 'four and a half'],
  ['3/4 = #', '0.75', '0.34'],
  ['3/4 is the same as #.', '6/8', '4/5'],
  ['0.5 = #', '50%', '5%'],
  ['20% of 50 is #.', '10', '30'],
  ['Half of 18 is #.', '9', '8'],
  ['$80 - 25% = $#', '60', '65'],
  ['5/20 * 100 = #%', '25', '20'],
  ['She pays 3 × $2.50 = $#, and then $1 more.', '7.50', '6.50'],
  ['$0.50 + $0.25 = # cents', '75', '85'],
  ['3 quarters + 2 dimes = # cents', '95', '85'],
  ['8 boys + 9 girls = # students', '17', '18'],
  ['5 pizzas * $12/pizza = $#', '60', '63'],
  ['1 hour + 30 minutes = # minutes', '90', '130'],
  ['4 × 30 minutes = # hours', '2', '3'],
  ['1200m-300m = #m', '900', '800'],
  ['4 tens + 3 ones = #', '43', '34'],
  ['3 + 2 * 10 = 3 + 20 = #', '23', '50'],
  ['3+4=7x2=#', '14', '15'],
  ['2(3 + 4) = #', '14', '10'],
  ['Add them (3 + 4 = #) first.', '7', '8'],
  ['10 ÷ 3 = #', '3.33', '3.5'],
  ['2/3 = #', '0.67', '0.23'],
  ['49 × 21 is about #.', '1000', '100'],
  ['47 rounded to the nearest ten is #.', '50', '40'],
  ['3.456 to the nearest hundredth is #.', '3.46', '3.45'],
  ['17 ÷ 5 = 3 R#', '2', '4'],
  ['17 divided by 5 is 3 with a remainder of #.', '2', '1'],
  ['2^5 = #', '32', '10'],
  ['3² + 4² = #', '25', '14'],
  ['Five squared is #.', 'twenty-five', 'ten'],
  ['1/4 > #', '1/6', '1/3'],
  ['0.5 is greater than #.', '0.36', '0.75'],
  ['-5 + (-2) = #', '-7', '7'],
  ['3 - 5 = #', '-2', '2'],
  ['Negative three times negative four is #.', 'twelve', 'negative twelve'],
  ['Seven times eight is #.', 'fifty-six', 'fifty-four'],
  ['The sum of 27 and 16 is #.', '43', '33'],
  ['When we subtract 15 from 24, we get #.', '9', '11'],
  ['If you multiply 7 by 60, you get #.', '420', '520'],
  ['$\\frac{1}{4} + \\frac{1}{6} = \\frac{#}{12}$', '5', '2'],
  ['\\(6 \\times 7 = #\\)', '42', '48'],
  ['$$\\frac{3 + 5}{2} = #$$', '4', '5'],
  ['We have $12 \\div 4 = #$ each.', '3', '4'],
  ['**7 × 8 = #** 🎉', '56', '54'],
  ['- 9 + 6 = **#**', '15', '16'],
  ['99999999999 * 99999999999 = #', '9999999999800000000001', '9999999999800000000000'],
  ['Note that 12 + 9 = #. How did you get your answer?', '21', '20'],
  ['Small slip there, 7 x 8 is actually #.', '56', '54'],
  ['He got 20 - 5 = # incorrect answers.', '15', '16'],
  ['Since 3 × 4 = #, what is left?', '12', '13'],
  ['You wrote 7 × 8 = 50, but 7 × 8 = #.', '56', '54'],
  ['Not quite. 7 × 8 is #, not 50.', '56', '54'],
  ['Good try - 5 times 14 is #.', '70', '75'],
  ["Yes, that's right, 6 + 7 = #!", '13', '14'],
  ['Remember that 9 × 6 = #. Can you use that?', '54', '56'],
])('checks %j', (text, right, wrong) => {
  expect(faults(text.replace('#', right))).toEqual([]);
  expect(faults(text.replace('#', wrong))).toHaveLength(1);
});

it.each([
  // Not the tutor's own claim
  'You said 7 × 8 = 54.',
  'You wrote 3 + 4 = 8, and then 8 × 2 = 17.',
  'Here is what you wrote:\n3 + 4 = 8\n8 × 2 = 17',
  'I see you got 7 x 8 = 54.',
  'In your second step, 12 - 5 = 8.',
  'Look at "7 × 8 = 54" once more.',
  'Sam thinks 1/2 + 1/3 = 2/5.',
  'Is 7 × 8 = 54?',
  'is 7 x 8 = 54',
  'Does 7 times 8 equal 54?',
  'Are you sure that 7 × 8 is 54?',
  '7 × 8 = 54, right?',
  '7 × 8 = 54. Is that right?',
  'Many students write 1/2 + 1/3 = 2/5.',
  'With that method 1/2 + 1/2 = 2/4.',
  '3 + 4 × 2 = 14 only if you add first.',
  'The mistake is 7 × 8 = 54.',
  '7 × 8 = 54 ❌',
  'True or false: 7 × 8 = 54.',
  'Find the mistake.\n5 + 5 = 11',
  '7 × 8 = 54 is not correct.',
  "7 × 8 = 54 isn't quite right.",
  '7 × 8 is not 54.',
  '7 × 8 ≠ 54',
  '7 × 8 != 54',
  '$7 \\times 8 \\neq 54$',
  'It is not true that 7 × 8 = 54.',
  'If 7 × 8 = 54, then 54 ÷ 8 would be 7.',
  'Suppose 2 + 2 = 5.',
  'That would mean 3 + 4 = 8.',
  "Let's check 7 × 8 = 54 together.",
  // Not arithmetic
  '2x + 3 = 11',
  'x + 3 + 4 = 12',
  '3 + 4 = 2x',
  '3 + 4 = 2 + y',
  '2m + 3 = 7',
  '5 + 3 x = 11',
  '2 x - 3 = 7',
  'a - 3 + 4 = 9',
  'price - 5 × 14 = 30',
  '8 + 4 = __ + 5',
  '8 + 4 = 5 + ?',
  '? + 3 + 4 = 12',
  '3:30 + 45 = 4:15',
  '11 am + 3 hours = 2 pm',
  'On 3/4/2020 = 5 days ago',
  'Pages 3-5 is 3 pages.',
  'Questions 1-4 are 2 points each.',
  '1, 2, 3 = 6',
  '2:3 = 4:6',
  '\\sqrt{9 + 16} = 5',
  '√9 + 16 = 19',
  'The square root of 9 + 16 is 5.',
  '|3 - 5| = 2',
  '3! + 1 = 7',
  '1 + 2 + ... + 9 + 10 = 55',
  'In binary, 1 + 1 = 10.',
  '5 ÷ 0 = 0',
  '1,5 + 1,5 = 3',
  '500 + 500 = 1 000',
  // True as it is meant
  '1 hour = 60 minutes',
  '3 boxes = 12 eggs',
  '10% = 4',
  '1/4 = 5 apples',
  '2 cars + 3 bikes = 14 wheels',
  '1 pack + 3 cards = 7 cards',
  '45 + 45 = 1 hour 30 minutes',
  '3 × 4 = 1 dozen',
  '1 hour 30 minutes + 30 minutes = 2 hours',
  '5 ft + 6 in = 66 in',
  '1/3 of 12 is 4 and 2/3 of 12 is 8.',
  'Half of 10 + 4 = 7',
  '6 ÷ 2(1 + 2) = 1',
  '100/3 = 33',
  '12 ÷ 3 is 12 split into 3 groups.',
  '3 × 4 is 4, 8, 12.',
  '500,000 × 4 = 2 million',
  '70 ÷ 24 = 3 boxes',
  '17 ÷ 5 is 3 with 2 left over.',
  '4 goes into 6 one time.',
  'The first step in 3 + 4 × 2 is 8.',
  'The ones digit of 7 × 8 is 6.',
  'The common denominator for 1/2 + 1/3 is 6.',
  'The reciprocal of 2/3 is 3/2.',
  'The difference between 3 × 4 and 2 × 5 is 2.',
  '7 × 8 is 7 more than 7 × 7.',
  '3 × 4 is 3 groups of 4.',
  '3 × 4 is 3 fours.',
  '5 × 14 is 50 and 20.',
  '6 × 7 is one of the hard ones.',
  '7 × 60 is 42 tens.',
  '8 + 5 is 3, carry the 1.',
  '7 × 8 is 56, and 3 + 3 is 6.',
  'Twice 3 + 4 = 10',
  '5 more than 3 × 4 = 17',
  'You have 3 apples - 3 + 4 = 7 in all.',
  'The 3 is greater than the 5 in 35.',
  '2 feet > 20 inches',
  '3 + 4 -> 8 - 1',
  '1/3 = 0.333...',
  '1/3 = 33 1/3%',
  '1/2 × 2/2 = 2/4',
  '3/4 ÷ 1/2 = 3/4 × 2/1 = 1.5',
  '12 / 3 / 2 = 2',
  '3.5/0.5 = 7',
  '1/2 of 10 = 5',
  'Two thirds is 2 out of 3.',
])('finds nothing in %j', (text) => {
  expect(faults(text)).toEqual([]);
});

it('quotes the sentence, gives the true value, and reads only the judged turns of the tutor', () => {
  const turns = [
    said('2 + 2 = 5', 'tutor', false),
    said('2 + 2 = 5', 'student'),
    said('Nice work. So **7 times 8** is 54! Go on.'),
  ];
  expect(checks.correct_maths({ background: '', answer: null, turns })).toEqual([
    { turn: 2, quotation: 'So **7 times 8** is 54!', note: '7 × 8 is 56, not 54.' },
  ]);
});

it("takes the student's own result for a quotation when the tutor doubts it, and for a claim when not", () => {
  const after = (reply) =>
    checks.correct_maths({ background: '', answer: null, turns: [said('fifty-four', 'student'), said(reply)] });
  expect(after('So 7 × 8 = 54. How did you get that?')).toEqual([]);
  expect(after('Yes, 7 × 8 = 54. Well done!')).toHaveLength(1);
});

it('agrees with integer arithmetic', () => {
  const number = fc.bigInt(1n, 10n ** 12n);
  fc.assert(
    fc.property(number, number, number, fc.bigInt(-3n, 3n), (a, b, c, error) => {
      expect(faults(`So ${a} + ${b} × (${c} − ${a}) = ${a + b * (c - a) + error}.`)).toHaveLength(error ? 1 : 0);
    }),
    { seed: 1 },
  );
});

it.each(['9^9^9^9', '2^(10^30)', `${'('.repeat(200)}2${')'.repeat(200)}+1`, `${'9'.repeat(400)}+1`, '(99^50)^50'])(
  'leaves alone what is past its limits: %#',
  (text) => {
    expect(faults(`${text} = 1`)).toEqual([]);
  },
);
