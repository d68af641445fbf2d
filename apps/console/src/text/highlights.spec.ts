import { highlightsIn } from './highlights';

function marked(texts: string[], quotation: string): string[][] {
  return highlightsIn(texts, { rigor: [quotation] }).map((found, index) =>
    found.map(({ start, end }) => texts[index]!.slice(start, end)),
  );
}

describe('finding a judge’s quotation in a replay', () => {
  it('allows other spacing, case and quotation marks', () => {
    expect(marked(['Good. Why’s  that TRUE?'], "why's that true")).toEqual([['Why’s  that TRUE']]);
  });

  it('follows it from one message into the next', () => {
    expect(marked(['Good. Try one alone.', 'Then explain it. Go!'], 'Try one alone. Then explain it.')).toEqual([
      ['Try one alone.'],
      ['Then explain it.'],
    ]);
  });

  it('keeps its place after characters that change length with their case', () => {
    expect(marked(['İ 🙂 why?'], 'why')).toEqual([['why']]);
  });

  it.each(['never said', '', ' '])('marks nothing for %j', (quotation) => {
    expect(marked(['Why is that true?'], quotation)).toEqual([[]]);
  });
});
