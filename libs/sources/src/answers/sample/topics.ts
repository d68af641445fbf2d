/** A topic's questions are made from two different whole numbers, `a` from 3 to 9 and `b` from 2 to 8. */
export interface Topic {
  concept: string;
  /** A question and its answer. */
  routine(a: number, b: number): [string, number | string];
  /** The same method in a story. */
  applied(a: number, b: number): [string, number | string];
  idea: string;
  firstStep: string;
  likeness: string;
}

export const TOPICS: Topic[] = [
  {
    concept: 'area of rectangles',
    routine: (a, b) => [
      `A rectangle is ${a + 6} cm long and ${b} cm wide. What is its area in square centimetres?`,
      (a + 6) * b,
    ],
    applied: (a, b) => [
      `A patio is ${a + 6} m by ${b} m. Each square metre takes one slab. How many slabs cover it?`,
      (a + 6) * b,
    ],
    idea: 'Area counts the unit squares that cover a shape, and they sit in equal rows.',
    firstStep: 'write down the length and the width, then multiply the tens and the ones separately',
    likeness: 'The patio is a rectangle, and each slab is one unit square.',
  },
  {
    concept: 'perimeter',
    routine: (a, b) => [`Find the perimeter of a rectangle with sides of ${a + 10} cm and ${b} cm.`, 2 * (a + 10 + b)],
    applied: (a, b) => [
      `A rectangular garden is ${a + 10} m by ${b} m. How many metres of fence go round it?`,
      2 * (a + 10 + b),
    ],
    idea: 'Perimeter is the distance all the way round a shape, so every side counts.',
    firstStep: 'list all four sides, then add them two at a time',
    likeness: 'The fence runs along the edge of the garden, like the sides of a rectangle.',
  },
  {
    concept: 'adding fractions',
    routine: (a, b) => [`Work out $\\frac{1}{${a}} + \\frac{1}{${b}}$.`, `${a + b}/${a * b}`],
    applied: (a, b) => [
      `A class paints $\\frac{1}{${a}}$ of a wall, then another $\\frac{1}{${b}}$ of it. What fraction is painted?`,
      `${a + b}/${a * b}`,
    ],
    idea: 'Fractions can be added only when their pieces are the same size.',
    firstStep: 'find a common denominator, then rewrite each fraction with it',
    likeness: 'The wall is one whole, and each painted part is a fraction of it.',
  },
  {
    concept: 'percentages',
    routine: (a, b) => [`What is ${a * 10}% of ${b * 20}?`, a * b * 2],
    applied: (a, b) => [`A tank holds ${b * 20} litres and is ${a * 10}% full. How many litres are in it?`, a * b * 2],
    idea: 'Per cent means out of a hundred, so ten per cent is one tenth of the whole.',
    firstStep: 'find ten per cent, then count how many of those you need',
    likeness: 'The full tank is the whole amount, and the water is a percentage of it.',
  },
  {
    concept: 'two-step equations',
    routine: (a, b) => [`Solve $${a}x + ${b} = ${a * (b + 3) + b}$.`, b + 3],
    applied: (a, b) => [
      `A bike costs £${b} to unlock and £${a} an hour. The bill is £${a * (b + 3) + b}. How many hours was the ride?`,
      b + 3,
    ],
    idea: 'An equation is a balance, which stays level when you do the same to both sides.',
    firstStep: 'take the added number from both sides, then divide',
    likeness: 'The number of hours is the unknown, and the bill is the other side of the equation.',
  },
  {
    concept: 'sharing in a ratio',
    routine: (a, b) => [`Share ${(a + b) * 4} in the ratio ${a}:${b}. What is the first share?`, a * 4],
    applied: (a, b) => [
      `Green paint is ${a} parts blue to ${b} parts yellow. How much blue is in ${(a + b) * 4} litres?`,
      a * 4,
    ],
    idea: 'A ratio splits a whole into equal parts and says how many go to each share.',
    firstStep: 'add the parts, then find what one part is worth',
    likeness: 'The green paint is the total, and the two colours are the shares.',
  },
  {
    concept: 'the mean',
    routine: (a, b) => [`Find the mean of ${a + 10 - b}, ${a + 9} and ${a + 11 + b}.`, a + 10],
    applied: (a, b) => [
      `Three jugs hold ${a + 10 - b}, ${a + 9} and ${a + 11 + b} cups. They are evened out. How many cups are in each?`,
      a + 10,
    ],
    idea: 'The mean is what each would have if the total were shared equally.',
    firstStep: 'add all the values, then count how many there are',
    likeness: 'Evening out the jugs shares the total equally, just as a mean does.',
  },
  {
    concept: 'negative numbers',
    routine: (a, b) => [`Work out $${b} - ${a + 8}$.`, b - a - 8],
    applied: (a, b) => [
      `It is ${b} °C at dusk, and ${a + 8} degrees colder by dawn. What is the temperature at dawn?`,
      b - a - 8,
    ],
    idea: 'The number line goes on past zero, and subtracting moves you to the left.',
    firstStep: 'count down to zero, then see how much is left to take away',
    likeness: 'A thermometer is a number line standing up, and getting colder is subtracting.',
  },
];
