import type { Calibration } from '@tutorgauge/domain';
import type { SearchedDataset } from './search';

type Row = Calibration['disagreements'][number];

/** Anyone may have said a shorter turn, such as "i dont know". */
const TELLING_LENGTH = 20;

/**
 * The rows of calibrations that hold a turn of an erased item which no other item has. A file of labels need not say
 * whose its rows are, and a row outlives the run that it came from.
 */
export async function findQuotedRows(
  rows: Row[],
  erasedTexts: Iterable<string>,
  datasets: { dataset: SearchedDataset; erased: Set<number> }[],
): Promise<Set<Row>> {
  const written = rows.map(({ sections }) => sections.flatMap(({ lines }) => lines).join('\n'));
  const all = written.join('\n');
  const quoted = new Set([...erasedTexts].filter((text) => text.length >= TELLING_LENGTH && all.includes(text)));
  for (const { dataset, erased } of quoted.size > 0 ? datasets : []) {
    for await (const entry of dataset.items())
      if (!erased.has(entry.position)) for (const text of dataset.identify(entry).texts) quoted.delete(text.trim());
  }
  const telling = [...quoted];
  return new Set(rows.filter((_, at) => telling.some((text) => written[at]!.includes(text))));
}
