import { spokenLines, type Turn } from './turn';
import { plainWording } from './wording';

/** The unit that the rules read: a sentence, or the part of one that makes a move of its own. */
export interface Clause {
  /** An exact substring of the turn. */
  quote: string;
  wording: string;
  isQuestion: boolean;
}

const SENTENCE_END = /(?<=[.!?…]["'”’)*_]{0,3})(?<!\b(?:Mr|Mrs|Ms|Dr|e\.g|i\.e|vs)\.|^\d{1,2}\.)\s/;
/** Where one sentence turns from telling to asking, as in "It is 12, can you see why?" */
const NEW_MOVE =
  /;\s|(?<=[a-z,] ?)[—–] ?(?=[a-z]{2})|\s[-—–]\s(?=[a-z]{2})|,\s(?=(?:(?:but|so|and) )?(?:(?:can|could) (?:you|we)|let['’]s)\b)/i;
/** No pattern ever meets more than 500 characters, which keeps the time linear in any text. */
const PIECE = /\S(?:.{0,499}(?=\s|$)|.{0,499})/gsu;

/** Chat tutors and transcribers often leave out the question mark. */
const QUESTION =
  /\?[\s)']*$|^(?:(?:so|and|but|now|ok|okay),? )*(?:(?:can|could|would|do|did) (?:you|we)\b|(?:what|which|why|how)(?:'s| is| are| do| does| did| would| many| much)\b)/;

/** "So it is 12, right?" tells; it does not ask. */
const TAG_QUESTION = /, (?:right|ok|okay|yeah|see)\?$/;

export function sentencesIn(lines: string[]): string[] {
  return lines.flatMap((line) => line.split(SENTENCE_END));
}

/** Exact substrings, short enough for any pattern. */
export function piecesIn(text: string): string[] {
  return text.match(PIECE) ?? [];
}

export function clausesIn(lines: string[]): Clause[] {
  return sentencesIn(lines)
    .flatMap((sentence) => sentence.split(NEW_MOVE))
    .flatMap(piecesIn)
    .map((piece) => {
      const wording = plainWording(piece);
      return { quote: piece.trimEnd(), wording, isQuestion: QUESTION.test(wording.replace(TAG_QUESTION, '')) };
    })
    .filter(({ wording }) => /[\p{L}\d]/u.test(wording));
}

export function spokenClauses(turn: Turn): Clause[] {
  return clausesIn(spokenLines(turn));
}
