import { MAX_CANDIDATES, type BuildContext, type Erasure, type ErasureRequest } from '@tutorgauge/domain';
import type { Trace } from './search';

/** What became of each id. No text repeats the id. */
export function describeIds(
  traces: Trace[],
  { ids, kind }: ErasureRequest,
  isBlocked?: BuildContext['isBlocked'],
): Erasure['ids'] {
  return traces.map(({ kinds, isAmbiguous, candidates, hasMoreCandidates }, at) => {
    const known = { found_as: [...kinds].sort(), candidates: [] };
    if (isAmbiguous && !kind) {
      const cause = kinds.has('student')
        ? "It is a student's id, and also the id of a transcript that is not that student's."
        : 'It is the id of transcripts of several students.';
      return { ...known, outcome: 'ambiguous', text: `${cause} Say which kind of id is meant.` };
    }
    if (kinds.size > 0) {
      const text = `Found as the id of a ${known.found_as.join(' and a ')}.`;
      return {
        ...known,
        outcome: 'found',
        text: isAmbiguous ? `${text} Several students have a transcript with it.` : text,
      };
    }
    if (candidates.size > 0) {
      const text =
        "It is no id, but a speaker's name. Children share names, so it erases nothing: read these transcripts, and " +
        `erase the right ones by their ids.${hasMoreCandidates ? ` These are the first ${MAX_CANDIDATES}.` : ''}`;
      return { ...known, outcome: 'name', text, candidates: [...candidates.values()] };
    }
    const wasErased = isBlocked?.({ student: [ids[at]!], transcript: [ids[at]!] });
    const more = wasErased ? 'An earlier erasure has blocked it.' : 'Check its spelling and its capitals.';
    return { ...known, outcome: 'not_found', text: `No dataset has it. ${more}` };
  });
}

export function describeUnsearchable(withoutStudent: number): string {
  const count = withoutStudent.toLocaleString('en');
  return `${count} of its transcripts or items came without a student's id. Only a transcript's id finds those.`;
}
