import type { InputFile, Transcript } from '@tutorgauge/domain';
import { LIMITS } from './limits';
import { errorAt, quoted } from './place';

const SPLIT = 'Split it into sessions, in a table with a transcript_id column.';
const withCommas = (count: number): string => count.toLocaleString('en');

export function checkTurnCount(file: InputFile, count: number): void {
  if (count <= LIMITS.turnsPerTranscript) return;
  const limit = withCommas(LIMITS.turnsPerTranscript);
  throw errorAt(file, undefined, `a transcript has more than the limit of ${limit} turns. ${SPLIT}`);
}

/** Refuses what could not be de-identified in reasonable time and memory, or stored. */
export function checkTranscript(file: InputFile, { transcript_id, turns, enrichments, session }: Transcript): void {
  const refuse = (problem: string): never => {
    throw errorAt(file, undefined, `transcript ${quoted([transcript_id])} ${problem}`);
  };
  if ([transcript_id, ...Object.values(session)].some((id) => id?.includes('\0')))
    refuse('has a NUL character in an id. Remove it.');

  const lengths = [...turns.map(({ text }) => text.length), ...enrichments.map(({ content }) => content?.length ?? 0)];
  const tooLong = lengths.findIndex((length) => length > LIMITS.turnCharacters);
  if (tooLong >= 0) {
    const place = turns[tooLong] ? `turn ${turns[tooLong].turn_number}` : `event ${tooLong - turns.length + 1}`;
    refuse(`has more than the limit of ${withCommas(LIMITS.turnCharacters)} characters in ${place}. Shorten it.`);
  }
  if (lengths.reduce((sum, length) => sum + length, 0) > LIMITS.transcriptCharacters)
    refuse(`has more than the limit of ${withCommas(LIMITS.transcriptCharacters)} characters. ${SPLIT}`);
}
