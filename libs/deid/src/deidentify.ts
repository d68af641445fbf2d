import { EVENT_TYPES, type Transcript } from '@tutorgauge/domain';
import { cleanText, type CleanedText, type TextOptions } from './clean-text';
import { hashIds } from './keyed-hash';
import { normalizeWord } from './passage';
import type { Roster } from './roster';
import type { Span } from './span';

export interface DeidOptions extends TextOptions {
  /** Keeps the transcript's own id, so that annotations still join on it, unless it holds a name. */
  keepTranscriptId?: boolean;
}

export type Deidentified = CleanedText;

/** No session lasts three years, so a larger number of seconds is a Unix time. */
const DATED_SECONDS = 1e8;

/** The only way to de-identify a transcript. It covers times, event types, text and ids. */
export async function deidentify(raw: Transcript, options: DeidOptions): Promise<Deidentified> {
  const cleaned = await cleanText(withKnownEventTypes(withRelativeTimes(raw)), options);
  const transcript = hashIds(cleaned.transcript, options.key);
  if (options.keepTranscriptId && !holdsName(raw.transcript_id, cleaned.changes, options.roster))
    transcript.transcript_id = raw.transcript_id;
  return { ...cleaned, transcript };
}

/** A Unix time gives away the session's date, so it becomes the seconds since the earliest one. */
function withRelativeTimes(transcript: Transcript): Transcript {
  type Timed = Pick<Transcript['turns'][number], 'start_seconds' | 'end_seconds'>;
  const dated = (seconds: number | null): number => (seconds !== null && seconds > DATED_SECONDS ? seconds : Infinity);
  const zero = [...transcript.turns, ...transcript.enrichments].reduce(
    (least, each) => Math.min(least, dated(each.start_seconds), dated(each.end_seconds)),
    Infinity,
  );
  if (zero === Infinity) return transcript;
  const offset = (seconds: number | null): number | null =>
    seconds !== null && seconds >= zero ? seconds - zero : seconds;
  const undated = <T extends Timed>(each: T): T => ({
    ...each,
    start_seconds: offset(each.start_seconds),
    end_seconds: offset(each.end_seconds),
  });
  return { ...transcript, turns: transcript.turns.map(undated), enrichments: transcript.enrichments.map(undated) };
}

/** An unknown type is free text. It becomes `other`, and serves as the label, which is cleaned, if there is none. */
function withKnownEventTypes(transcript: Transcript): Transcript {
  const enrichments = transcript.enrichments.map((event) => {
    const type = event.type.toLowerCase().replace(/[^a-z]+/g, '_');
    if (EVENT_TYPES.includes(type)) return { ...event, type };
    return { ...event, type: 'other', label: event.label ?? event.type };
  });
  return { ...transcript, enrichments };
}

function holdsName(id: string, changes: Span[], roster: Roster | undefined): boolean {
  const split = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const words = new Set(split(id).flatMap((word) => [word, word.replace(/\d+$/, '')]));
  const parts = (id.match(/[\p{L}\p{M}]+/gu) ?? []).map(normalizeWord);
  if (parts.some((part, at) => roster?.pairs.has(`${part} ${parts[at + 1]}`))) return true;
  return changes.some(({ kind, text }) => kind === 'name' && split(text).some((word) => words.has(word)));
}
