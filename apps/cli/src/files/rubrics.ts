import { stat } from 'node:fs/promises';
import { InputError, MAX_RUBRIC_CHARACTERS } from '@tutorgauge/domain';
import { readHead } from '@tutorgauge/readers';
import { bundledRubrics, resolveRubric } from '@tutorgauge/scorers';
import { openInputFile } from './inputs';

export const RUBRIC_HELP = `${[...bundledRubrics.keys()].join(', ')}, or your own YAML file`;

/** A bundled rubric's name, or a file's text. The file is checked here too, so that an error can name it. */
export async function readRubric(nameOrPath: string): Promise<string> {
  if (bundledRubrics.has(nameOrPath)) return nameOrPath;
  const found = await stat(nameOrPath).catch(() => undefined);
  if (!found?.isFile()) throw new InputError(`${nameOrPath} is no bundled rubric and no file. Give ${RUBRIC_HELP}.`);
  const file = await openInputFile({ path: nameOrPath, name: nameOrPath });
  // With a line break, a file of one word cannot be taken for a name.
  const text = `${await readHead(file, MAX_RUBRIC_CHARACTERS)}\n`;
  resolveRubric(text, nameOrPath);
  return text;
}

export async function readRubrics(namesOrPaths: string[] | undefined): Promise<string[] | undefined> {
  return namesOrPaths && Promise.all(namesOrPaths.map(readRubric));
}
