import { reword } from './wording';

describe('the server’s messages in the console', () => {
  it.each([
    ['$1 is spent. Continue with a larger --budget.', '$1 is spent. Continue with a larger budget, or with none.'],
    ['With this data, it takes --margin correct_maths=0.14.', 'With this data, it takes an “Own margin” of 0.14.'],
    ['There is no run 12. `tutorgauge runs list` shows the stored ones.', 'There is no run 12.'],
    ['Rules cannot judge it. Name a model with --judge.', 'Rules cannot judge it. Choose a model under “Judge”.'],
    ['`tutorgauge runs rejudge 12 --rubric essentials` adds it.', '“Rejudge” with the rubric essentials adds it.'],
    [
      'With no --min or --max-misses, no score was checked.',
      'With no “Minimum” or “Most misses”, no score was checked.',
    ],
    [
      'The body: max_turns: Too big; tutors.0: must be a name',
      'The body: “Turns of a replay”: Too big; “Tutors”: must be a name',
    ],
    [
      'staging needs --var preview=VALUE, which must match.',
      'staging needs a value under “preview”, which must match.',
    ],
    [
      '`tutorgauge runs rejudge 12 --judge opus --preset paper --scorer paper` makes them comparable.',
      '“Rejudge” on run 12 (judge opus, scorer paper) with “The paper’s settings” makes them comparable.',
    ],
  ])('rewords %j', (message, shown) => expect(reword(message)).toBe(shown));

  it.each(['week--sample.csv: it holds no turns.', 'It said: "use --constructor"'])('leaves %j alone', (message) =>
    expect(reword(message)).toBe(message),
  );
});
