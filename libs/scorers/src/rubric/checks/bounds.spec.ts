import fc from 'fast-check';
import { checks } from '.';

describe.each(Object.entries(checks))('the work of %s', (_, check) => {
  /** Patterns and big numbers are all that can be slow, so this counts what each is given. */
  function measure(text: string) {
    const work = { characters: 0, longestDigits: 0, calculations: 0, onWholeText: new Set() };
    const [exec, toBigInt, sign] = [RegExp.prototype.exec, BigInt, Math.sign];
    RegExp.prototype.exec = function (subject) {
      const from = this.global || this.sticky ? this.lastIndex : 0;
      const match = exec.call(this, subject);
      const to = match ? match.index + match[0].length : this.sticky ? from : String(subject).length;
      work.characters += 1 + to - from;
      if (subject === text) work.onWholeText.add(this.source);
      return match;
    };
    globalThis.BigInt = (value) => {
      work.longestDigits = Math.max(work.longestDigits, String(value).length);
      return toBigInt(value);
    };
    Math.sign = (value) => (work.calculations++, sign(value));
    try {
      const turns = ['student', 'tutor'].map((role) => ({ number: 1, role, text, judged: true }));
      const found = check({ background: '', answer: '9', turns });
      return { ...work, found };
    } finally {
      [RegExp.prototype.exec, globalThis.BigInt, Math.sign] = [exec, toBigInt, sign];
    }
  }

  const part = fc.constantFrom(
    ...['9', '9^', '99999^99999', '(', ')', '=', ' = ', '1/7+', '1,000', '.', '-', ' - ', '×', '%', '$', '*', '"'],
    ...['\\frac{', '}{', '}', ' hours ', ' cups + 2 ', ' is ', 'nine hundred ', 'you said ', ' ', '\n', '? ', '²'],
  );

  it('grows no faster than the text, and meets no huge number', () => {
    fc.assert(
      fc.property(fc.array(part, { minLength: 1, maxLength: 6 }), (parts) => {
        const unit = parts.join('');
        const [short, long] = [1000, 4000].map((size) => `${unit.repeat(Math.ceil(size / unit.length))} = 1`);
        const [small, large] = [measure(short), measure(long)];
        expect(large.characters).toBeLessThan(5.5 * small.characters);
        expect(large.characters).toBeLessThan(3000 * long.length);
        // Only the patterns that cut a text up ever see the whole of it, so no other can backtrack far.
        expect(large.onWholeText.size).toBeLessThanOrEqual(3);
        expect(large.calculations).toBeLessThan(30 * long.length);
        expect(large.longestDigits).toBeLessThanOrEqual(60);
        expect(large.found.filter(({ quotation }) => !long.includes(quotation))).toEqual([]);
      }),
      { seed: 1, numRuns: 10, examples: [[['9']], [['9^']], [['(']], [['1/7+']]] },
    );
  });
});
