import type { InputFile, Transcript } from '@tutorgauge/domain';
import { errorAt, quoted } from './place';
import {
  classifySilentLabel,
  isBareLabel,
  isModelLabel,
  roleOfLabel,
  normalizeSpeaker,
  type Role,
  type TutorTest,
} from './roles';
import type { Start } from './time';
import { checkTurnCount } from './transcript-limits';

/** What a format yields before roles and numbers are settled. With no speaker it is an event. */
export interface Speech {
  speaker: string;
  text: string;
  role?: Role;
  number?: number;
  start?: number | null;
  end?: number | null;
  /** The date and time as the file spells them, where a text gives both. */
  when?: string;
  /** Set where the format tells an event's type, and the text need not. */
  event?: { type: string; label?: string };
}

/** A text's speeches, and the lines above the first. */
export interface Chat {
  speeches: Speech[];
  title: string[];
}

/** A transcript with what else its file says of it. */
export interface Reading {
  transcript: Transcript;
  started: Start;
  /** Every student's id in its rows. In a group lesson, the transcript's own is only the first of them. */
  studentIds?: string[];
  /** The answer to the problem, where the record has one. */
  answer: string | null;
  /** Its rows give different answers, so none is taken for the whole. */
  answersDiffer?: true;
  /**
   * The record's other values as text, by dotted path, such as `metadata.grade`. Of rows, those that are the same
   * wherever they are filled in. Blank values, lists of objects and system prompts are left out.
   */
  fields: Record<string, string>;
}

type Enrichment = Transcript['enrichments'][number];

const EVENT = /^\[(pause|screen[ _]update|screen[ _]interaction|problem[ _]change|other)(?::([^\]]*))?\](.*)$/is;

/** Whether text is a screen event or a pause as TutorMoments writes them: `[TYPE: label] content`. */
export function isEvent(text: string): boolean {
  return EVENT.test(text);
}

function toEnrichment({ text, start, end, event }: Speech): Enrichment {
  const [, type = 'other', label, content = text] = event ? [text, event.type, event.label] : (EVENT.exec(text) ?? []);
  return {
    type: type.toLowerCase().replace(' ', '_'),
    before_turn: null,
    label: label?.replaceAll('\0', '').trim() || null,
    content: content.replaceAll('\0', '').trim() || null,
    start_seconds: start ?? null,
    end_seconds: end ?? null,
  };
}

function tutorsAmong(file: InputFile, id: string, speeches: Speech[], isNamedTutor: TutorTest): Set<string> {
  const open = [...new Set(speeches.filter(({ speaker, role }) => speaker && !role).map(({ speaker }) => speaker))];
  const named = open.filter(isNamedTutor);
  const tutors = named.length > 0 ? named : open.filter((speaker) => roleOfLabel(speaker) === 'Tutor');
  if (tutors.length > 0 || speeches.some(({ role }) => role === 'Tutor') || open.every(roleOfLabel)) {
    return new Set(tutors);
  }
  if (isNamedTutor.anyCast) return new Set();
  const speakers = quoted([...new Map(open.map((speaker) => [normalizeSpeaker(speaker), speaker])).values()]);
  const problem = `the tutor of transcript ${quoted([id])} cannot be told. Its speakers are ${speakers}`;
  throw errorAt(file, undefined, `${problem}. Name the tutor with --tutor SPEAKER.`);
}

/** Drops prompts and reasoning, and makes events of what tools said. */
function withoutSilentSpeakers(speeches: Speech[], isNamedTutor: TutorTest): Speech[] {
  const hasModel = speeches.some(({ speaker }) => isModelLabel(speaker));
  let begun = false;
  return speeches.flatMap((speech) => {
    const kind = classifySilentLabel(speech.speaker);
    if (!kind || speech.role || isNamedTutor(speech.speaker)) {
      begun ||= speech.speaker !== '';
      return speech;
    }
    const unspoken = { ...speech, speaker: '' };
    if (kind !== 'prompt') return { ...unspoken, event: { type: kind } };
    if (hasModel || !/^system$/i.test(speech.speaker)) return [];
    // Between people, `system` is the platform that they meet on.
    return isEvent(speech.text) ? unspoken : begun ? { ...unspoken, event: { type: 'notice' } } : [];
  });
}

export function buildTranscript(file: InputFile, id: string, all: Speech[], isNamedTutor: TutorTest): Transcript {
  checkTurnCount(file, all.length);
  const speeches = withoutSilentSpeakers(all, isNamedTutor);
  const tutors = tutorsAmong(file, id, speeches, isNamedTutor);
  const taken = new Set(speeches.map(({ number }) => number));
  const bare = new Set([...new Set(speeches.map(({ speaker }) => speaker))].filter(isBareLabel));
  const turns: Transcript['turns'] = [];
  const enrichments: Enrichment[] = [];
  let placed = 0;
  for (const speech of speeches) {
    const { speaker, text } = speech;
    if (!speaker) {
      enrichments.push(toEnrichment(speech));
      continue;
    }
    // A row without a number gets the next one. If another row has that, it shares the previous row's number.
    const previous = turns.at(-1)?.turn_number ?? 0;
    const number = speech.number ?? (taken.has(previous + 1) ? previous : previous + 1);
    for (const event of enrichments.slice(placed)) event.before_turn = number;
    placed = enrichments.length;
    turns.push({
      turn_number: number,
      role: speech.role ?? (tutors.has(speaker) ? 'Tutor' : 'Student'),
      ...(!bare.has(speaker) && { speaker }),
      // Fixed-width exports pad with NUL, which PostgreSQL cannot store.
      text: text.replaceAll('\0', ''),
      start_seconds: speech.start ?? null,
      end_seconds: speech.end ?? null,
    });
  }
  const session = { session_id: null, tutor_id: null, student_id: null, primary_language: null };
  return { transcript_id: id, turns, enrichments, session };
}
