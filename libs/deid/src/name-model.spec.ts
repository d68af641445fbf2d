import { cleanText } from './clean-text';
import { readCorpus } from './corpus';
import { loadNameModel, type ModelRuntime } from './name-model';

const LONGEST_INPUT = 512;

/** A tiny model with the runtime's interface. Its pieces are letters, and it takes a word in Z or P for a name. */
function standIn(id2label: Record<string, string> = { 0: 'O', 1: 'B-PER' }): ModelRuntime {
  const toPieces = (text: string): number[] => [...text.trim().toLowerCase()].map((letter) => letter.codePointAt(0));
  async function classify({ input_ids: { data } }) {
    if (data.length > LONGEST_INPUT) throw new Error('too long');
    const isName = (id: bigint): boolean => 'zp'.includes(String.fromCodePoint(Number(id)));
    return { logits: { data: [...data].flatMap((id) => (isName(id) ? [0, 5] : [5, 0])) } };
  }
  return {
    AutoTokenizer: {
      from_pretrained: async () => ({
        encode: (text, options) => (options ? toPieces(text) : [1, ...toPieces(text), 2]),
      }),
    },
    AutoModelForTokenClassification: { from_pretrained: async () => Object.assign(classify, { config: { id2label } }) },
    Tensor: class {
      constructor(
        readonly type: string,
        readonly data: BigInt64Array,
      ) {}
    },
  };
}

it("gives each word's own offsets, in a text of any length", async () => {
  const model = await loadNameModel('tiny/model', standIn());
  const text = `😀 Zoë's fuzz ${'and so on '.repeat(200)}zed`;
  expect((await model.find(text)).map(({ start, end }) => text.slice(start, end))).toEqual(['Zoë', 'zed']);
});

it('adds a name that the rules miss, and leaves characters and the famous to the rules', async () => {
  const lines = "we did zorvane\nT: Priya has 3 cats and buys 2. How many has she now?\nT: Use Pascal's idea.";
  const [{ transcript }] = await readCorpus(lines);
  const key = new Uint8Array(32);
  expect((await cleanText(transcript, { key })).changes).toEqual([]);
  const ner = await loadNameModel('tiny/model', standIn());
  expect((await cleanText(transcript, { key, ner })).changes).toMatchObject([{ text: 'zorvane', rule: 'model' }]);
});

it('is known by its folder, without the path', async () => {
  expect((await loadNameModel('libs/deid', standIn())).name).toBe('deid');
});

it('refuses a model that does not label people', async () => {
  await expect(loadNameModel('tiny/model', standIn({ 0: 'NEGATIVE' }))).rejects.toThrow('no label PER or PERSON');
});
