import { InputError, type InputFile } from '@tutorgauge/domain';
import { errorAt, peek, type Place, readJson, readJsonLines, readTable } from '@tutorgauge/readers';
import type { Question } from '@tutorgauge/tasks/longterm';
import { z } from 'zod';
import { Id, requireId, plainSpelling, QUESTION_ID_SPELLINGS } from './id';

const MAX_QUESTIONS = 500_000;
const MAX_QUESTION_CHARACTERS = 100_000;

const COLUMNS = {
  question_id: { spellings: [...QUESTION_ID_SPELLINGS, 'id'], required: true },
  content: {
    spellings: ['content', 'question_text', 'text', 'problem_text', 'question', 'problem', 'prompt', 'stem', 'body'],
    required: true,
  },
  concepts: {
    spellings: [
      'concepts',
      'concept',
      'kc_routes',
      'kcs',
      'kc',
      'skills',
      'skill',
      'skill_name',
      'topics',
      'topic',
      'tags',
    ],
  },
  type: { spellings: ['type', 'question_type', 'problem_type'] },
  options: { spellings: ['options', 'choices'] },
  answer: { spellings: ['answer', 'correct_answer', 'answers'] },
  analysis: { spellings: ['analysis', 'solution', 'explanation'] },
} as const;

const letterAt = (position: number): string => String.fromCodePoint(65 + position);

const Scalar = z.union([z.string(), z.number()]).transform(String);
const List = z.union([z.array(Scalar), Scalar.transform((one) => (one ? [one] : []))]);
const Options = z.union([
  z.record(z.string(), Scalar).transform((options) => Object.entries(options)),
  z.array(Scalar).transform((texts) => texts.map((text, at): [string, string] => [letterAt(at), text])),
]);

/** Upstream's `info`, or an entry of XES3G5M's questions.json, where the concepts are `kc_routes`. */
const Info = z.object({
  content: Scalar.nullish(),
  type: Scalar.nullish(),
  options: Options.nullish(),
  concepts: List.nullish(),
  kc_routes: List.nullish(),
  answer: List.nullish(),
  analysis: Scalar.nullish(),
});

function toQuestion(id: string, info: z.infer<typeof Info>): Question {
  return {
    id,
    type: info.type ?? '',
    content: info.content ?? '',
    options: info.options ?? [],
    concepts: info.concepts ?? info.kc_routes ?? [],
    answer: info.answer ?? [],
    analysis: info.analysis ?? '',
  };
}

/** A question that the log names and the bank lacks. */
export const blankQuestion = (id: string): Question => toQuestion(id, {});

/** A cell holds JSON when the table is JSON itself, or was made from it. */
function jsonCell<T>(cell: string, schema: z.ZodType<T>): T | undefined {
  try {
    return /^[[{]/.test(cell) ? schema.parse(JSON.parse(cell)) : undefined;
  } catch {
    return undefined;
  }
}

const splitCell = (cell: string): string[] =>
  cell
    .split(/(?<!\\)[;；\n]/)
    .map((part) => part.trim())
    .filter(Boolean);

function parseOptions(cell: string): Question['options'] {
  return splitCell(cell).map((part, at) => {
    const [, letter, text = ''] = /^\(?([A-Za-z])[:.)] (.*)$/.exec(part) ?? [];
    return letter ? [letter, text] : [letterAt(at), part];
  });
}

async function isMapById(file: InputFile): Promise<boolean> {
  const Entries = z.record(z.string(), z.looseObject({}));
  for await (const { value } of readJsonLines(file, z.unknown())) return Entries.safeParse(value).success;
  return false;
}

/** Gives each concept the first spelling seen of it, so that `Fractions` and `fractions` relate questions. */
function conceptSpeller(): (concept: string) => string {
  const spellings = new Map<string, string>();
  return (concept) => {
    const plain = plainSpelling(concept);
    const spelling = spellings.get(plain.toLowerCase()) ?? plain;
    spellings.set(plain.toLowerCase(), spelling);
    return spelling;
  };
}

async function* questionsIn(file: InputFile, spell: (concept: string) => string): AsyncGenerator<[Question, Place?]> {
  const { keys } = await peek(file);
  if (keys.includes('info')) {
    for await (const row of readJsonLines(file, z.object({ id: Id, info: Info }))) {
      yield [toQuestion(row.value.id, row.value.info), row];
    }
  } else if (keys.length && (await isMapById(file))) {
    for (const [id, info] of Object.entries(await readJson(file, z.record(z.string(), Info)))) {
      yield [toQuestion(id, info)];
    }
  } else {
    for await (const row of readTable(file, COLUMNS)) {
      // An id alone describes nothing, and is most often a note under the table.
      if (Object.values(row.cells).join('') === row.cells.question_id) continue;
      const { question_id, options = '', concepts = '', answer, ...texts } = row.cells;
      const info = {
        ...texts,
        options: jsonCell(options, Options) ?? parseOptions(options),
        concepts: [...new Set((jsonCell(concepts, List) ?? splitCell(concepts)).map(spell))],
        answer: answer ? [answer] : [],
      };
      yield [toQuestion(question_id, info), row];
    }
  }
}

/** Reads tables, upstream's questions.jsonl and XES3G5M's questions.json. */
export async function readQuestions(files: InputFile[]): Promise<Map<string, Question>> {
  const questions = new Map<string, Question>();
  const spell = conceptSpeller();
  for (const file of files) {
    for await (const [question, place] of questionsIn(file, spell)) {
      question.id = requireId(file, place, 'question', question.id);
      const refuse = (problem: string): Error => errorAt(file, place, `question "${question.id}" ${problem}`);
      const text = JSON.stringify(question);
      const earlier = questions.get(question.id);
      if (text.length > MAX_QUESTION_CHARACTERS) {
        throw refuse(`is longer than the limit of ${MAX_QUESTION_CHARACTERS} characters. Remove any embedded image.`);
      }
      if (earlier && JSON.stringify(earlier) !== text) {
        throw refuse('appears twice with different details. Keep one row, with ";" between its concepts.');
      }
      if (questions.set(question.id, question).size > MAX_QUESTIONS) {
        throw refuse(`is past the limit of ${MAX_QUESTIONS} questions. Keep only those that were answered.`);
      }
    }
  }
  if (!questions.size) throw new InputError('The questions file describes no question. Add a row for each.');
  return questions;
}
