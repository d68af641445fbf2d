import type { InputFile, Transcript } from '@tutorgauge/domain';
import { checkId } from './id';
import { LIMITS } from './limits';
import { errorAt, quoted, type Place } from './place';

const SPLIT = 'Split it into sessions, in a table with a transcript_id column.';
const withCommas = (count: number): string => count.toLocaleString('en');

export function checkTurnCount(file: InputFile, count: number): void {
  if (count <= LIMITS.turnsPerTranscript) return;
  const limit = withCommas(LIMITS.turnsPerTranscript);
  throw errorAt(file, undefined, `a transcript has more than the limit of ${limit} turns. ${SPLIT}`);
}

/** Text that is de-identified outside a transcript has the limit of a turn. `name` is such as `the situation`. */
export function checkTextLength(file: InputFile, place: Place | undefined, name: string, text: string): void {
  if (text.length <= LIMITS.turnCharacters) return;
  const limit = withCommas(LIMITS.turnCharacters);
  throw errorAt(file, place, `${name} has more than the limit of ${limit} characters. Shorten it.`);
}

/** Refuses what could not be de-identified in reasonable time and memory, or stored. */
export function checkTranscript(file: InputFile, { transcript_id, turns, enrichments, session }: Transcript): void {
  const refuse = (problem: string): never => {
    throw errorAt(file, undefined, `transcript ${quoted([transcript_id])} ${problem}`);
  };
  for (const [name, id] of Object.entries({ transcript_id, ...session })) checkId(file, undefined, name, id ?? '');

  const lengths = [...turns.map(({ text }) => text.length), ...enrichments.map(({ content }) => content?.length ?? 0)];
  const tooLong = lengths.findIndex((length) => length > LIMITS.turnCharacters);
  if (tooLong >= 0) {
    const place = turns[tooLong] ? `turn ${turns[tooLong].turn_number}` : `event ${tooLong - turns.length + 1}`;
    refuse(`has more than the limit of ${withCommas(LIMITS.turnCharacters)} characters in ${place}. Shorten it.`);
  }
  if (lengths.reduce((sum, length) => sum + length, 0) > LIMITS.transcriptCharacters)
    refuse(`has more than the limit of ${withCommas(LIMITS.transcriptCharacters)} characters. ${SPLIT}`);
}
