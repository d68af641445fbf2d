import { createHash } from 'node:crypto';
import type { Finding, StoredDataset, Transcript } from '@tutorgauge/domain';
import { readStoredSpeakers } from '../erasure/speakers';
import { groupBy, type Annotated, type Annotation, type TranscriptTags } from './annotation';

async function readAttachment<Row>(dataset: StoredDataset, name: string): Promise<Row[]> {
  const rows: Row[] = [];
  for await (const row of dataset.attachment(name)) rows.push(row as Row);
  return rows;
}

const hashTurns = ({ turns }: Transcript): string =>
  createHash('sha256')
    .update(JSON.stringify(turns.map(({ role, text }) => [role, text])))
    .digest('hex');

/** The lessons of a dataset that others are added to. */
export class EarlierLessons {
  /** The hash of each one's turns, by its id. */
  private readonly known = new Map<string, string>();
  private readonly figures = { earlier: 0, added: 0, already_there: 0 };

  constructor(private readonly base: StoredDataset) {}

  /** The earlier lessons, and then the new ones that are not among them. */
  async *followedBy(fresh: AsyncIterable<Annotated>): AsyncGenerator<Annotated> {
    const annotations = groupBy(await readAttachment<Annotation>(this.base, 'annotations'), (row) => row.transcript_id);
    const tags = groupBy(await readAttachment<TranscriptTags>(this.base, 'tags'), (row) => row.transcript_id);
    const speakers = await readStoredSpeakers(this.base);
    for await (const transcript of this.base.attachment('transcripts') as AsyncIterable<Transcript>) {
      const id = transcript.transcript_id;
      this.known.set(id, hashTurns(transcript));
      this.figures.earlier += 1;
      yield {
        transcript,
        annotations: annotations.get(id) ?? [],
        tags: tags.get(id)?.[0]?.tags,
        speakers: speakers.get(id),
      };
    }
    for await (const lesson of fresh) {
      const transcript_id = this.claimId(lesson.transcript);
      this.figures[transcript_id === null ? 'already_there' : 'added'] += 1;
      if (transcript_id === null) continue;
      yield {
        transcript: { ...lesson.transcript, transcript_id },
        annotations: lesson.annotations.map((each) => ({ ...each, transcript_id })),
        tags: lesson.tags,
        speakers: lesson.speakers,
      };
    }
  }

  finding(): Finding {
    const note = 'A lesson that was already there stays as it was, and its annotations in this upload are left out.';
    return { title: 'Lessons', figures: this.figures, notes: this.figures.already_there > 0 ? [note] : [] };
  }

  /** Null for a lesson that is there. Each week's `monday.txt` has the same id, so another lesson gets a number. */
  private claimId(transcript: Transcript): string | null {
    const hash = hashTurns(transcript);
    for (let number = 1; ; number++) {
      const id = transcript.transcript_id + (number > 1 ? `-${number}` : '');
      if (this.known.get(id) === hash) return null;
      if (this.known.has(id)) continue;
      this.known.set(id, hash);
      return id;
    }
  }
}
