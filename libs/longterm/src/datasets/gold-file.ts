import type { InputFile } from '@tutorgauge/domain';
import { readJsonLines } from '@tutorgauge/readers';
import { z } from 'zod';
import type { Gold } from '../case/case';
import { DIAGNOSES, diagnosisOf } from '../case/diagnosis';

const MAX_TEXT = 20_000;

const Text = z.string().max(MAX_TEXT);
const Answer = z.union([Text, z.number(), z.array(z.union([Text, z.number()]))]);

/** Upstream's annotation. The fields after `content` are ours. */
const Annotation = z.object({
  _key: z.string().trim(),
  memory: z
    .array(z.object({ query: Text, answer: Answer.transform((answer) => [answer].flat().join(', ')) }))
    .refine(({ length }) => length === 0 || length === 3, 'should hold three questions, or none')
    .nullish(),
  diagnosis: z.string().transform(diagnosisOf).pipe(z.enum(DIAGNOSES)),
  reason: Text.nullish(),
  content: Text.nullish(),
  annotator: z.union([z.string(), z.number()]).nullish(),
  _source: z.enum(['experts', 'model', 'generated']).optional(),
  _memory_derived: z.boolean().optional(),
});

export interface GoldRow {
  /** Without the file's name, which may not be stored. */
  place: string;
  /** The same for all of one expert's rows, and lower for an expert who appears earlier. */
  expert: number;
  gold: Gold;
}

/** The rows by `_key`, the first expert's first. */
export async function readGold(files: InputFile[]): Promise<Map<string, GoldRow[]>> {
  const rows = new Map<string, GoldRow[]>();
  const experts = new Map<string, number>();
  for (const [index, file] of files.entries()) {
    // Upstream marks its machine-made annotations by the file's name alone.
    const source = /(^|\/)pipeline_an[^/]*$/.test(file.name) ? 'model' : 'experts';
    for await (const { line, value } of readJsonLines(file, Annotation)) {
      const name = `${index} ${value.annotator ?? ''}`;
      const expert = experts.get(name) ?? experts.size;
      experts.set(name, expert);
      const gold: Gold = {
        source: value._source ?? source,
        memory: value._memory_derived ? [] : (value.memory ?? []),
        diagnosis: value.diagnosis,
        reason: value.reason ?? '',
        content: value.content?.trim() ? value.content : '',
      };
      if (!rows.has(value._key)) rows.set(value._key, []);
      rows.get(value._key)?.push({ place: `gold file ${index + 1}, line ${line}`, expert, gold });
    }
  }
  for (const ofCase of rows.values()) ofCase.sort((a, b) => a.expert - b.expert);
  return rows;
}
