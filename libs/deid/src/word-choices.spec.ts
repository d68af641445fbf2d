import { fileOfText, type WordChoices } from '@tutorgauge/domain';
import { cleanText, type TextOptions } from './clean-text';
import { readCorpus } from './corpus';
import { readWordChoices } from './word-choices';

async function removed(line: string, words: WordChoices, options: Partial<TextOptions> = {}): Promise<string[]> {
  const [{ transcript }] = await readCorpus(line);
  return (await cleanText(transcript, { key: new Uint8Array(32), words, ...options })).changes.map(({ text }) => text);
}

it.each<[string, WordChoices, string[]]>([
  ['T: Hi Zoë and ZOE and Omar', { keep: ['zoe'] }, ['Omar']],
  ["pickle's pickles, Pickle!", { replace: ['PICKLE'] }, ['pickle', 'Pickle']],
  ['we met at the old mill today', { replace: ['old mill'] }, ['old mill']],
  ['T: Omar has 5 pens and loses 2. How many are left?', { replace: ['omar'] }, ['Omar']],
  ['T: Hi Omar', { keep: ['omar'], replace: ['omar'] }, ['Omar']],
  ['mail omar@example.com', { keep: ['omar'] }, ['omar@example.com']],
  ['text me on 07700 900461', { keep: ['07700 900461'] }, []],
  ['it is 4417 or 44170', { replace: ['4417'] }, ['4417']],
  ['请小雨回答', { replace: ['小雨'] }, ['小雨']],
  ['İİ so pickle (a+b)', { replace: ['pickle', '(a+', ''] }, ['pickle', '(a+']],
])('in "%s", %j removes %j', async (line, words, expected) => {
  expect(await removed(line, words)).toEqual(expected);
});

it('asks no reviewer about a word that a person has decided', async () => {
  const review = () => Promise.reject(new Error('asked'));
  await expect(removed('we did dakota', {}, { review })).rejects.toThrow('asked');
  expect(await removed('we did dakota', { keep: ['dakota'] }, { review })).toEqual([]);
  expect(await removed('we did dakota', { replace: ['dakota'] }, { review })).toEqual(['dakota']);
});

describe('a file of words', () => {
  const read = (text: string) => readWordChoices(fileOfText('words.txt', text));

  it.each([
    'Rex\nold mill\nreplace: Pickle\n',
    '\uFEFF# ours\r\n Rex \r\n\r\nkeep: old mill\r\nREPLACE:Pickle',
    '"Rex",keep\nold mill,\nPickle,replace\n',
  ])('is read from %j', async (text) => {
    expect(await read(text)).toEqual({ keep: ['Rex', 'old mill'], replace: ['Pickle'] });
  });

  it.each([
    ['ok\nRex, Pickle', /words.txt.*2.*several cells/],
    ['a'.repeat(201), /longer than 200/],
    ['a\n'.repeat(10_001), /limit of 10000/],
    ['PK\0', /not UTF-8/],
  ])('is refused with its cause (%#)', async (text, message) => {
    await expect(read(text)).rejects.toThrow(message);
  });
});
