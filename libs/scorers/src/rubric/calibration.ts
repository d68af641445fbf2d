import type { InputFile, LabelledReplay } from '@tutorgauge/domain';
import { parseBoolean } from '@tutorgauge/readers';
import { readLabelledReplies, type LabelColumn } from '../moments/calibration';
import type { Criterion, Rubric } from './rubric';

const simplify = (text: string): string => text.toLowerCase().replace(/[\s_-]+/g, ' ');

/** True and false are the levels that are named so, such as yes and no. Without such, they are the best and the worst. */
function parseLevel(names: string[], text: string): string | undefined {
  const named = names.find((name) => name === text) ?? names.find((name) => simplify(name) === simplify(text));
  if (named !== undefined) return named;
  // Where levels are numbers, a stray 0 or 1 is a mistake, and a spreadsheet's 2.0 is level 2.
  if (/^\d/.test(text) && names.some((name) => /^\d+$/.test(name))) return names.find((name) => +name === +text);
  const truth = parseBoolean(text);
  if (truth === undefined) return undefined;
  return (
    names.find((name) => /^(?:yes|no|true|false)$/i.test(name) && parseBoolean(name) === truth) ??
    names.at(truth ? -1 : 0)
  );
}

function toColumn({ name, levels }: Criterion): LabelColumn {
  const names = levels.map((level) => level.name);
  return { spellings: [name], parse: (text) => parseLevel(names, text), expected: `one of ${names.join(', ')}` };
}

/** The rows that have a label for one of the rubric's criteria. Other labels are passed over. */
export function readRubricLabels(files: InputFile[], { criteria }: Rubric): AsyncIterable<LabelledReplay> {
  const labels = Object.fromEntries(criteria.map((criterion) => [criterion.name, toColumn(criterion)]));
  return readLabelledReplies(files, { labels, allowsOthers: true });
}
