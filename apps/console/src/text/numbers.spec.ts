import { readNumber } from './numbers';

describe('reading a typed number', () => {
  it.each([
    ['1,000', 1000],
    ['$1,250.50', 1250.5],
    [' .5 ', 0.5],
    ['1.000', 1],
    ['−0.2', -0.2],
    ['１２', 12],
    ['', undefined],
  ])('reads %j as %s', (text, value) => expect(readNumber(text)).toEqual({ value }));

  it.each(['2,5', '0,500', '1,00', '1 000', '1.000,5', '1e3', '5k', '$', '9'.repeat(400)])('refuses %j', (text) =>
    expect(readNumber(text)).toEqual({ fault: expect.any(String) }),
  );

  it.each([
    ['2.5', 'Type a whole number.'],
    ['0', 'Type 1 or more.'],
    ['101', 'Type 100 or less.'],
  ])('says what is wrong with %j as a count', (text, fault) =>
    expect(readNumber(text, { whole: true, min: 1, max: 100 })).toEqual({ fault }),
  );
});
