import type { InputFile } from '@tutorgauge/domain';
import { errorAt, readTable } from '@tutorgauge/readers';
import { Category, isStancePrefixed } from '@tutorgauge/scorers/moments';
import { stringify } from 'csv-stringify/sync';
import type { Cell } from './summary';

export const CLASSIFIED_PATH = 'taxonomy/classified.csv';

const HEADER =
  'moment_id,transcript_id,turn_start,turn_end,statement_index,statement,annotation_type,situation_label,' +
  'action_label,result_label,model,prompt,source,stance_prefixed,category\n';

/** A row for each classified statement. With several trials, `moment_id` ends in `_t1`, `_t2` and so on. */
export async function* writeClassified(cell: Cell): AsyncIterable<string> {
  yield HEADER;
  for await (const { key, repeat, item, replay, verdict } of cell.trials()) {
    if (!verdict) continue;
    const moment = [cell.repeats > 1 ? `${key}_t${repeat}` : key, item.provenance.conv_id];
    const span = [replay?.turns[0]?.turn_number ?? 0, replay?.turns.at(-1)?.turn_number ?? 0];
    const labels = ['scaffolding', item.dimension, verdict.action_label, verdict.description.result];
    const source = [cell.tutor, cell.mode, cell.dataset.name];
    const rows = verdict.statements.flatMap(({ text, category }, index) => {
      const prefixed = isStancePrefixed(text) ? 'True' : 'False';
      return category ? [[...moment, ...span, index, text, ...labels, ...source, prefixed, category]] : [];
    });
    if (rows.length > 0) yield stringify(rows, { escape_formulas: true });
  }
}

export type Classified = (momentId: string, statement: string) => Category | undefined;

const COLUMNS = {
  moment_id: { spellings: [], required: true },
  statement: { spellings: [], required: true },
  category: { spellings: [], required: true },
} as const;

export async function readClassified(file: InputFile): Promise<Classified> {
  // A leading apostrophe may be the one that keeps a cell from running as a formula.
  const joinKey = (...cells: string[]): string => cells.map((cell) => cell.replace(/^['\s]+/, '').trim()).join('\n');
  const categories = new Map<string, Category>();
  for await (const { cells, ...place } of readTable(file, COLUMNS)) {
    if (!cells.category) continue;
    const category = Category.safeParse(cells.category.toUpperCase());
    if (!category.success) throw errorAt(file, place, 'field category: it must be a letter from A to M.');
    categories.set(joinKey(cells.moment_id, cells.statement), category.data);
  }
  return (momentId, statement) => categories.get(joinKey(momentId, statement));
}
