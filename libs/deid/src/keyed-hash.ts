import { createHmac } from 'node:crypto';
import type { Transcript } from '@tutorgauge/domain';

/** HMAC-SHA-256 of the parts. They are encoded as JSON, so that ("ab", "c") and ("a", "bc") differ. */
export function digest(key: Uint8Array, ...parts: (string | number)[]): Buffer {
  return createHmac('sha256', key).update(JSON.stringify(parts)).digest();
}

/** A stand-in for `id` in the shape of a UUID. `kind` keeps a student and a tutor with one id apart. */
export function keyedHash(key: Uint8Array, kind: string, id: string): string {
  const hex = digest(key, kind, id).toString('hex');
  // Version 8 and variant 8 mark a custom UUID in RFC 9562, so strict parsers accept it.
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-8${hex.slice(12, 15)}-8${hex.slice(15, 18)}-${hex.slice(18, 30)}`;
}

/** Replaces the ids with keyed hashes of the kinds `transcript`, `session`, `tutor` and `student`. */
export function hashIds(transcript: Transcript, key: Uint8Array): Transcript {
  const hash = (kind: string, id: string | null): string | null => (id === null ? null : keyedHash(key, kind, id));
  const { session } = transcript;
  return {
    ...transcript,
    transcript_id: keyedHash(key, 'transcript', transcript.transcript_id),
    session: {
      ...session,
      session_id: hash('session', session.session_id),
      tutor_id: hash('tutor', session.tutor_id),
      student_id: hash('student', session.student_id),
    },
  };
}
