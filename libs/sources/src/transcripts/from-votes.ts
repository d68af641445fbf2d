import type { BuildContext, Building, Transcript } from '@tutorgauge/domain';
import type { Moment } from '@tutorgauge/tasks/moments';
import type { Speakers } from '../erasure/speakers';
import { BuildReport } from './build-report';
import { groupBy, type Annotated, type Annotation } from './annotation';
import { withBoundedCalls } from './calls';
import { cutMoments } from './cut';

/** Cuts moments from transcripts and annotations that are already de-identified. List the earliest annotation first. */
export async function* buildFromVotes(
  transcripts: AsyncIterable<Transcript>,
  annotations: Annotation[],
  context: BuildContext,
  tags = new Map<string, Record<string, string>>(),
  speakers = new Map<string, Speakers>(),
): Building<Moment> {
  const report = new BuildReport();
  async function* annotated(): AsyncGenerator<Annotated> {
    const waiting = groupBy(annotations, (each) => each.transcript_id);
    for await (const transcript of transcripts) {
      const id = transcript.transcript_id;
      yield { transcript, annotations: waiting.get(id) ?? [], tags: tags.get(id), speakers: speakers.get(id) };
      waiting.delete(id);
    }
    for (const stray of [...waiting.values()].flat()) report.leftOut.add('no_transcript', stray);
  }
  const built = yield* withBoundedCalls(context.models, (models) => cutMoments(annotated(), report, models));
  if (annotations.length > 0) report.requireMoments();
  return built;
}
