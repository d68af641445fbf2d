import type { Identified, ItemEntry } from '@tutorgauge/domain';
import type { LoggedConversation } from '@tutorgauge/tasks/conversations';
import type { Case } from '@tutorgauge/tasks/longterm';
import type { Moment } from '@tutorgauge/tasks/moments';

// Release 0.1.0 left an entry's `students` and `transcript` empty, so each of these reads the item too.

/** TutorMoments' `conv_id`, and ours: the tutor's, the student's and the transcript's ids, of those that are known. */
const JOINED_IDS = /^(?:[^_]+_)??(?:([^_]+)_)?([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}(?:-\d+)?)$/i;

export function identifyMoment({ item, students = [] }: ItemEntry<Moment>): Identified {
  const { conv_id, missed } = item.provenance;
  const [, student, transcript] = JOINED_IDS.exec(conv_id) ?? [];
  const conversation = missed && /^missed:(.+):\d+$/.exec(item.id)?.[1];
  return {
    student: [students, student ?? []].flat(),
    transcript: [conv_id, transcript ?? [], conversation ?? []].flat(),
    texts: item.context.map(({ text }) => text),
  };
}

export function identifyConversation({ key, item, students = [] }: ItemEntry<LoggedConversation>): Identified {
  const { transcript_id, turns } = item.transcript;
  return { student: students, transcript: [transcript_id, key], texts: turns.map(({ text }) => text) };
}

export function identifyCase({ item, students = [] }: ItemEntry<Case>): Identified {
  return { student: [...students, item.uid], transcript: [], texts: [] };
}
