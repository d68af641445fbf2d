import type { InputFile } from '@tutorgauge/domain';
import { checkId, errorAt, readJsonLines } from '@tutorgauge/readers';
import { DIAGNOSES, parseDiagnosis } from '@tutorgauge/tasks/longterm';
import { z } from 'zod';
import { GoldText, type GoldRow, memorySchema } from './gold-join';
import { plainSpelling } from './id';

const MAX_ROWS = 1_000_000;

const Part = z.union([GoldText, z.number()]);
const Answer = z.union([Part, z.array(Part)]).transform((answer) => [answer].flat().join(', '));

/** Upstream's annotation. The fields after `content` are ours. */
const Annotation = z.object({
  _key: z.string().trim().transform(plainSpelling),
  memory: memorySchema(Answer).nullish(),
  diagnosis: z.string().transform(parseDiagnosis).pipe(z.enum(DIAGNOSES)),
  reason: GoldText.nullish(),
  content: GoldText.nullish(),
  annotator: z.union([z.string().trim(), z.number()]).nullish(),
  _source: z.enum(['experts', 'model', 'generated']).optional(),
  _memory_derived: z.boolean().optional(),
});

/** With `keepIds`, a row's place also gives its key, which holds a student's id. */
export async function readGold(files: InputFile[], keepIds: boolean): Promise<GoldRow[]> {
  const rows: GoldRow[] = [];
  for (const [index, file] of files.entries()) {
    // Upstream marks its machine-made annotations by the file's name alone.
    const source = /(^|\/)pipeline_an[^/]*$/.test(file.name) ? 'model' : 'experts';
    const before = rows.length;
    for await (const { line, value } of readJsonLines(file, Annotation)) {
      if (rows.length === MAX_ROWS) {
        throw errorAt(file, { line }, `the gold is past the limit of ${MAX_ROWS} rows. Split the dataset by student.`);
      }
      checkId(file, { line }, '_key', value._key);
      checkId(file, { line }, 'annotator', String(value.annotator ?? ''));
      rows.push({
        key: value._key,
        place: `gold file ${index + 1}, line ${line}${keepIds ? ` (${value._key.slice(0, 300)})` : ''}`,
        annotator: String(value.annotator ?? '') || index,
        gold: {
          source: value._source ?? source,
          memory: value._memory_derived ? [] : (value.memory ?? []),
          diagnosis: value.diagnosis,
          reason: value.reason ?? '',
          content: value.content?.trim() ? value.content : '',
        },
      });
    }
    if (rows.length === before)
      throw errorAt(file, undefined, 'it holds no annotation. Add some, or leave out --gold.');
  }
  return rows;
}
