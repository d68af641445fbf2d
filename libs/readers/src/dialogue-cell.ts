import { parseChat } from './chat';
import type { Fail } from './fields';
import { labelled } from './labels';
import type { Message } from './message';
import { classifySilentLabel, roleOfLabel, type TutorTest } from './roles';
import type { Speech } from './speech';

const END_OF_MESSAGE = /\|EOM\||\|\|\|/;
/** MathDial puts the teacher's move before the words. */
const MOVE = /^\((?:probing|focus|telling|generic)\)\s*/;
const ROLE_IN_LINE = /(?:\s|\\n)(?=(?:Tutor|Teacher|Student|User|Assistant|Human|AI): )/g;

/** Whether text opens as a dialogue does, with `Tutor:` or the like, and goes on to a second turn. */
export function isDialogue(text: string): boolean {
  const label = labelled(text.slice(0, 100).trimStart())?.speaker ?? '';
  const opens = roleOfLabel(label) ?? classifySilentLabel(label);
  return (
    text.includes('|EOM|') || (opens !== undefined && /\n|\|\|\||\s(?:Tutor|Teacher|Student|Assistant): /.test(text))
  );
}

function splitDialogue(text: string, isNamedTutor: TutorTest, fail: Fail): Speech[] {
  if (END_OF_MESSAGE.test(text)) {
    const turns = text.split(END_OF_MESSAGE).flatMap((turn) => (turn.trim() ? [labelled(turn.trim())] : []));
    if (turns.every((turn) => turn !== undefined)) return turns;
  }
  const lines = (text.includes('\n') ? text : text.replace(ROLE_IN_LINE, '\n')).split(/\n|\|EOM\|/);
  return parseChat(
    lines.map((line) => line.trim()),
    isNamedTutor,
    fail,
  ).speeches;
}

/** A whole dialogue in one cell, as MathDial and MRBench hold it. Empty if it names no speaker. */
export function readDialogue(text: string, isNamedTutor: TutorTest, fail: Fail): Message[] {
  return splitDialogue(text, isNamedTutor, fail).map(({ speaker, text, start, number }) => ({
    speaker,
    pieces: [{ text: text.replace(MOVE, '') }],
    cells: { start: start?.toString(), turn: number?.toString() },
    fail,
  }));
}
