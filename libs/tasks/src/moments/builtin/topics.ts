/** What each control tutor has to say on a topic. Every statement holds for any problem of the topic. */
export interface Topic {
  /** Tested on plain wording. */
  cue: RegExp;
  method: string;
  hint: string;
  smallStep: string;
  challenge: string;
}

/** The more particular topics come first: a problem on area also mentions multiplying. */
export const TOPICS: Topic[] = [
  {
    cue: /\b(?:area|perimeter)\b/,
    method: 'For a rectangle, the area is the length times the width, and the perimeter is all the sides added up.',
    hint: 'area covers the inside of a shape, and perimeter goes around its edge',
    smallStep: 'Which lengths do we already know?',
    challenge: 'Can two shapes have the same area but different perimeters?',
  },
  {
    cue: /\bround(?:ed|ing)?\b|\bnearest\b/,
    method: 'Look at the digit just right of the rounding place: 5 or more rounds up, and anything less rounds down.',
    hint: 'rounding picks the closest mark on a number line',
    smallStep: 'Which two round numbers does ours sit between?',
    challenge: 'What is the smallest number that rounds to the same result?',
  },
  {
    cue: /\b(?:fraction|numerator|denominator)s?\b|\d\/\d/,
    method: 'To add, subtract or compare fractions, rewrite them over one denominator and then use the numerators.',
    hint: 'the bottom number of a fraction tells how many equal pieces make the whole',
    smallStep: 'If you draw the whole as a bar, how many pieces does it need?',
    challenge: 'Can a fraction with a bigger denominator be the bigger fraction?',
  },
  {
    cue: /\bplace values?\b|\b(?:ones|tens|hundreds?|thousands?|tenths?|hundredths?) (?:place|column)\b|\bdigits?\b/,
    method:
      'From the decimal point, the places run ones, tens, hundreds to the left and tenths, hundredths to the right.',
    hint: 'the worth of each digit depends on where it sits',
    smallStep: 'Which digit is in the ones place?',
    challenge: 'What happens to the worth of a digit when it moves two places to the left?',
  },
  {
    cue: /\b(?:shape|side|angle|rectangle|square|triangle|quadrilateral|polygon)s?\b/,
    method: 'Count the straight sides, check which are equal or parallel, and compare each angle with a square corner.',
    hint: 'sides and corners tell us a lot about a figure',
    smallStep: 'If you trace it with a finger, how many straight lines do you count?',
    challenge: 'Can one shape have two different correct names?',
  },
  {
    cue: /÷|\bdivi[ds]|\b(?:go|goes) into\b/,
    method: 'Count how many times the divisor fits into the number, and whatever is left over is the remainder.',
    hint: 'dividing is sharing into equal groups',
    smallStep: 'How many are there to share out?',
    challenge: 'What happens to the result when you double the number that you divide by?',
  },
  {
    cue: /×|\bmultipl|\bproduct\b/,
    method: 'Split one factor by place value, multiply each part by the other factor, and add the parts.',
    hint: 'multiplying is counting equal groups',
    smallStep: 'How many are in just one of the groups?',
    challenge: 'What happens to the product when you double one number and halve the other?',
  },
  {
    cue: /−|\b(?:subtract|minus|difference|borrow)/,
    method: 'Line up the places and subtract from the right, regrouping whenever the top digit is too small.',
    hint: 'subtracting finds the gap between two numbers on a number line',
    smallStep: 'Which number do we start from?',
    challenge: 'What happens to the difference when both numbers grow by the same amount?',
  },
  {
    cue: /\+|\b(?:add|adding|addition|sum)\b/,
    method: 'Line up the places and add from the right, carrying whenever a column reaches ten.',
    hint: 'we can only add parts of the same size, like ones with ones',
    smallStep: 'Which two parts could we add first?',
    challenge: 'What happens to the sum when one number grows and the other shrinks by the same amount?',
  },
];

export const ANY_TOPIC: Omit<Topic, 'cue'> = {
  method: 'List what is given, pick the operation that links it to what is asked, and carry that out.',
  hint: 'the words of the question point to what we need to find',
  smallStep: 'Which number or fact are we given first?',
  challenge: 'What would have to change in the question for the answer to come out differently?',
};
