import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { InputError, type ModelSpan, type NameModel } from '@tutorgauge/domain';

/** The part of `@huggingface/transformers` that is used. The package is too large to be a dependency. */
export interface ModelRuntime {
  AutoTokenizer: { from_pretrained(source: string): Promise<Tokenizer> };
  AutoModelForTokenClassification: { from_pretrained(source: string, options: object): Promise<Classifier> };
  Tensor: new (type: 'int64', data: BigInt64Array, dims: number[]) => unknown;
}

interface Tokenizer {
  encode(text: string, options?: { add_special_tokens: boolean }): number[];
}

interface Classifier {
  (inputs: Record<string, unknown>): Promise<{ logits: { data: ArrayLike<number> } }>;
  config: { id2label?: Record<string, string> };
}

interface Word {
  start: number;
  end: number;
  pieces: number[];
}

const RUNTIME = '@huggingface/transformers';
const WORD = /[\p{L}\p{M}\p{N}]{1,64}|\S/gu;
/** Well under BERT's 512, since the time of a window grows with the square of its length. */
const WINDOW_PIECES = 200;
const LEAST_PROBABILITY = 0.5;

/** Loads a token-classification model in ONNX form, with 8-bit weights, from the Hub or a folder. */
export async function loadNameModel(source: string, runtime?: ModelRuntime): Promise<NameModel> {
  const { AutoTokenizer, AutoModelForTokenClassification, Tensor } = runtime ?? (await importRuntime());
  const isFolder = existsSync(source);
  const location = isFolder ? resolve(source) : source;
  const name = isFolder ? basename(location) : source;
  const [tokenizer, classifier] = await Promise.all([
    AutoTokenizer.from_pretrained(location),
    // One thread, so that a server goes on answering while it reads.
    AutoModelForTokenClassification.from_pretrained(location, {
      dtype: 'q8',
      session_options: { intraOpNumThreads: 1, interOpNumThreads: 1 },
    }),
  ]).catch((error: Error) => {
    throw new InputError(
      `The name model ${name} could not be loaded. Name a model on the Hub, or a folder, that has config.json, tokenizer.json and onnx/model_quantized.onnx. The runtime said: ${error.message}`,
    );
  });
  const labels = Object.entries(classifier.config.id2label ?? {});
  const personLabels = labels.filter(([, label]) => /^(?:[A-Z]-)?PER(?:SON)?$/.test(label)).map(([id]) => Number(id));
  if (personLabels.length === 0)
    throw new InputError(`The model ${name} has no label PER or PERSON. Choose one that recognises people's names.`);
  const marks = tokenizer.encode('');
  const [opening, closing] = [marks.slice(0, 1), marks.slice(1)];

  async function classify(words: Word[]): Promise<ModelSpan[]> {
    const ids = [...opening, ...words.flatMap(({ pieces }) => pieces), ...closing];
    const tensor = (values: number[]): unknown =>
      new Tensor('int64', BigInt64Array.from(values, BigInt), [1, values.length]);
    const { logits } = await classifier({ input_ids: tensor(ids), attention_mask: tensor(ids.map(() => 1)) });
    let at = opening.length;
    // Such models are trained to label a word by its first piece.
    return words.flatMap(({ start, end, pieces }) => {
      const odds = labels.map((_, label) => Math.exp(logits.data[at * labels.length + label]!));
      at += pieces.length;
      const probability = sum(personLabels.map((label) => odds[label]!)) / sum(odds);
      return probability >= LEAST_PROBABILITY ? { start, end, probability } : [];
    });
  }

  async function find(text: string): Promise<ModelSpan[]> {
    const spans: ModelSpan[] = [];
    for (const words of splitWindows(text, tokenizer)) spans.push(...(await classify(words)));
    return spans;
  }
  return { name, find };
}

/** The runtime's tokens have no offsets, so each word is encoded by itself and keeps its own. */
function* splitWindows(text: string, tokenizer: Tokenizer): Generator<Word[]> {
  let words: Word[] = [];
  let length = 0;
  for (const { 0: word, index: start } of text.matchAll(WORD)) {
    const pieces = tokenizer.encode(text[start - 1] === ' ' ? ` ${word}` : word, { add_special_tokens: false });
    if (pieces.length === 0) continue;
    if (length + pieces.length > WINDOW_PIECES && words.length > 0) {
      yield words;
      [words, length] = [[], 0];
    }
    words.push({ start, end: start + word.length, pieces });
    length += pieces.length;
  }
  if (words.length > 0) yield words;
}

async function importRuntime(): Promise<ModelRuntime> {
  try {
    return (await import(RUNTIME)) as ModelRuntime;
  } catch (error) {
    if (!/MODULE_NOT_FOUND$/.test((error as NodeJS.ErrnoException).code ?? '')) throw error;
    throw new InputError(
      `A name model needs ${RUNTIME} (475 MB), which is not installed. Add it beside Tutorgauge with "npm install --ignore-scripts ${RUNTIME}@4", with --global if Tutorgauge is global.`,
    );
  }
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
