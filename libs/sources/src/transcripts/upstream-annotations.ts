import type { InputFile } from '@tutorgauge/domain';
import { errorAt, readJsonLines, parseInteger } from '@tutorgauge/readers';
import { z } from 'zod';
import { labelOfStances, Stances } from './annotation';
import type { RawAnnotation } from './annotation-files';

const Text = z
  .union([z.string(), z.number()])
  .nullish()
  .transform((value) => String(value ?? '').trim());
const Turn = z
  .preprocess(
    (value) => (typeof value === 'string' ? (parseInteger(value) ?? (value || null)) : value),
    z.int().nullish(),
  )
  .default(null);
const Stance = z.preprocess(
  (value) => (typeof value === 'string' ? value.trim().toLowerCase() : (value ?? 'no_mention')),
  Stances.shape.rigor,
);

/** An entry of `turn_annotations` or of `key_moments`, which differ mainly in what they call things. */
const Entry = z.object({
  annotator_id: Text,
  annotation_type: Text,
  annotation_timestamp: Text,
  moment_id: Text,
  turn_start: Turn,
  turn_end: Turn,
  turn_number_start: Turn,
  turn_number_end: Turn,
  cut_turn: Turn,
  situation: Text,
  action: Text,
  result: Text,
  situation_label: z.object({ scaffolding: Stance, rigor: Stance }).nullish(),
});

const Row = z.object({
  transcript_id: Text,
  conversation_id: Text,
  annotator_id: Text,
  annotation_type: Text,
  turn_annotations: z.array(Entry).nullish(),
  key_moments: z.array(Entry).nullish(),
});

/** TutorMoments' `annotations` or `ground_truth`. The votes are counted afresh, so their aggregates are not read. */
export async function* readUpstreamAnnotations(file: InputFile): AsyncGenerator<RawAnnotation> {
  for await (const { line, value: row } of readJsonLines(file, Row)) {
    const transcriptId = row.transcript_id || row.conversation_id;
    if (!transcriptId) throw errorAt(file, { line }, 'this record has no transcript_id or conversation_id. Add one.');
    for (const [at, entry] of (row.turn_annotations ?? row.key_moments ?? []).entries()) {
      const annotatorId = row.annotator_id || entry.annotator_id;
      if (!annotatorId) throw errorAt(file, { line }, `entry ${at + 1} has no annotator_id. Add one.`);
      yield {
        place: { line, entry: at + 1 },
        transcriptId,
        annotatorId,
        momentId: entry.moment_id,
        start: entry.turn_number_start ?? entry.turn_start ?? null,
        end: entry.turn_number_end ?? entry.turn_end ?? null,
        cut: entry.cut_turn ?? null,
        label: entry.situation_label ? labelOfStances(entry.situation_label) : null,
        situation: entry.situation,
        action: entry.action,
        result: entry.result,
        time: entry.annotation_timestamp,
        otherKind: !/^(?:scaffolding)?$/i.test(row.annotation_type || entry.annotation_type),
      };
    }
  }
}
