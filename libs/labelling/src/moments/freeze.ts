import { cleanLaterNotes } from '@tutorgauge/deid';
import type { BuildContext, Building, StoredDataset, Transcript, Vote } from '@tutorgauge/domain';
import { readStoredSpeakers } from '@tutorgauge/sources/erasure';
import { buildFromVotes, groupBy, type TranscriptTags } from '@tutorgauge/sources/transcripts';
import type { Moment } from '@tutorgauge/tasks/moments';
import { storedAnnotations, withVotes, type SpanAnswer } from './transcript-form';

export async function* freeze(
  dataset: StoredDataset<Moment>,
  votes: Vote<SpanAnswer>[],
  context: BuildContext,
): Building<Moment> {
  const transcripts = (): AsyncIterable<Transcript> => dataset.attachment('transcripts') as AsyncIterable<Transcript>;
  const byTranscript = groupBy(votes, ({ key }) => key);
  const cleaned: Vote<SpanAnswer>[] = [];
  for await (const about of transcripts()) {
    const own = byTranscript.get(about.transcript_id);
    if (!own) continue;
    const written = own.flatMap(({ answer }) => [answer.situation, answer.action, answer.result]);
    const notes = await cleanLaterNotes(written, { key: context.key, about });
    own.forEach((vote, index) => {
      const [situation = '', action = '', result = ''] = notes.slice(3 * index, 3 * index + 3);
      cleaned.push({ ...vote, answer: { ...vote.answer, situation, action, result } });
    });
  }
  const tags = new Map<string, TranscriptTags['tags']>();
  for await (const row of dataset.attachment('tags') as AsyncIterable<TranscriptTags>)
    tags.set(row.transcript_id, row.tags);
  const annotations = withVotes(await storedAnnotations(dataset), cleaned);
  const built = yield* buildFromVotes(transcripts(), annotations, context, tags, await readStoredSpeakers(dataset));
  const remade = new Set(built.findings.map(({ title }) => title));
  return { ...built, findings: [...built.findings, ...dataset.findings.filter(({ title }) => !remade.has(title))] };
}
