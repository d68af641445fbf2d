import { keyedHash } from '@tutorgauge/deid';
import type { Ids, StoredDataset } from '@tutorgauge/domain';
import type { ReadTranscript } from '@tutorgauge/readers';

/** Who a transcript's students are, in keyed hashes. It is stored apart, so that no export or teacher is sent it. */
export interface Speakers {
  /** The words of each one's name. */
  names: string[][];
  /** Their ids. A transcript's own `student_id` is only the first. */
  students: string[];
}

/** A row of the attachment `speakers`. */
type SpeakersRow = Speakers & { transcript_id: string };

export function hashName(key: Uint8Array, name: string): string[] {
  const bare = name.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  return (bare.match(/[\p{L}\p{N}]+/gu) ?? []).map((word) => keyedHash(key, 'speaker', word));
}

/** Zoom may call Maya Lopez just Maya, and an admin may know only that much. */
export function isSameName(one: string[], other: string[]): boolean {
  const [short, long] = one.length < other.length ? [one, other] : [other, one];
  return short.length > 0 && short.every((word) => long.includes(word));
}

export function readRawIds({ transcript: { transcript_id, session }, studentIds = [] }: ReadTranscript): Ids {
  const students = [session.student_id ?? [], studentIds].flat();
  return { student: [...new Set(students)], transcript: [transcript_id] };
}

/** Undefined where the transcript itself says all that is known. */
export function readSpeakers(key: Uint8Array, read: ReadTranscript): Speakers | undefined {
  const labels = new Set(read.transcript.turns.flatMap(({ role, speaker }) => (role === 'Student' && speaker) || []));
  const { student } = readRawIds(read);
  if (labels.size === 0 && student.length < 2) return undefined;
  return {
    names: [...labels].map((label) => hashName(key, label)),
    students: student.map((id) => keyedHash(key, 'student', id)),
  };
}

/** By the transcripts' stored ids. */
export async function readStoredSpeakers(dataset: Pick<StoredDataset, 'attachment'>): Promise<Map<string, Speakers>> {
  const speakers = new Map<string, Speakers>();
  for await (const row of dataset.attachment('speakers') as AsyncIterable<SpeakersRow>)
    speakers.set(row.transcript_id, row);
  return speakers;
}
