import { formulasIn } from './formulas';

const extractTex = (text: string): string[] => formulasIn(text).map(({ tex }) => tex);

describe('finding maths in a text', () => {
  it.each([
    ['So $2x + 1$ is odd.', ['2x + 1']],
    ['Is $\\frac{1}{2}$ more than \\(0.4\\)?', ['\\frac{1}{2}', '0.4']],
    ['$$a^2$$ and \\[b^2\\]', ['a^2', 'b^2']],
    ['It costs $5 and $x$ is the change.', ['x']],
    ['2$\\frac{1}{2}$ cups on 3$^2$ trays', ['\\frac{1}{2}', '^2']],
    ['小明有$3$个苹果', ['3']],
  ])('typesets %s', (text, tex) => {
    expect(extractTex(text)).toEqual(tex);
  });

  it.each([
    '$5 and $10',
    'I have $5, you have $10.50.',
    '$5+$10',
    'from $3-$4',
    '5$ or 10$',
    '5$+3$=8$',
    '2.50$*4=10$',
    '5$-x=3$',
    '\\$5 and \\$6',
    '$5\n10$',
  ])('leaves %j as money', (text) => {
    expect(extractTex(text)).toEqual([]);
  });

  it('sets a formula apart only when it has its lines to itself', () => {
    expect(formulasIn('Look:\n$$a$$\nand $$b$$ too').map(({ display }) => display)).toEqual([true, false]);
  });

  it('stops at 300 formulas, and leaves one of over 2,000 characters as it was typed', () => {
    expect(formulasIn('$x$ '.repeat(1000))).toHaveLength(300);
    expect(extractTex(`$${'x'.repeat(2001)}$`)).toEqual([]);
  });
});
