import { deidentify, keyedHash, type Deidentified, type DeidOptions } from '@tutorgauge/deid';
import { enclose, type BuildContext, type Transcript } from '@tutorgauge/domain';
import { withDefinitions } from '@tutorgauge/scorers/moments';
import { labelOfStances, Stances, type Annotated, type Annotation } from './annotation';
import { normalizeTeacherId, type Uploaded } from './annotation-files';
import type { NamedModel } from './calls';
import labelInstructions from './prompts/label.md';

export interface Cleaned extends Annotated {
  /** The number of changes of each kind. */
  counts: Record<string, number>;
  /** They hold real names, so only a preview may keep them. */
  spans: Pick<Deidentified, 'changes' | 'doubtful' | 'kept'>;
}

async function readLabel(annotation: Annotation, index: number, { name, ask }: NamedModel): Promise<Annotation> {
  const prompt = { head: withDefinitions(labelInstructions), tail: enclose('situation', annotation.situation) };
  const stances = await ask(`label:${annotation.transcript_id}:${index}`, prompt, Stances);
  return { ...annotation, label: labelOfStances(stances), label_model: name };
}

/** De-identifies a transcript with its annotations, so that a person has one invented name in both; then labels them. */
export async function clean(
  raw: Transcript,
  uploaded: Uploaded[],
  { key, models, ner }: BuildContext,
  { roster, words }: Pick<DeidOptions, 'roster' | 'words'>,
): Promise<Cleaned> {
  const { transcript, notes, counts, changes, doubtful, kept } = await deidentify(raw, {
    key,
    roster,
    ner,
    words,
    notes: uploaded.flatMap(({ situation, action, result }) => [situation, action, result]),
    review: models.review?.ask,
  });
  const annotations = uploaded.map(async (each, index) => {
    const [situation = '', action = '', result = ''] = notes.slice(3 * index, 3 * index + 3);
    const annotation: Annotation = {
      transcript_id: transcript.transcript_id,
      annotator_id: keyedHash(key, 'annotator', normalizeTeacherId(each.annotatorId)),
      turn_start: each.start,
      turn_end: each.end,
      cut_turn: each.cut,
      label: each.label ?? 'unclear',
      situation,
      action,
      result,
      by_model: false,
      annotator_rank: each.annotatorRank,
      ...(each.momentId && { moment_id: keyedHash(key, 'moment', each.momentId) }),
      origin: each.origin,
    };
    return each.label === null && situation && models.label ? readLabel(annotation, index, models.label) : annotation;
  });
  return { transcript, annotations: await Promise.all(annotations), counts, spans: { changes, doubtful, kept } };
}
