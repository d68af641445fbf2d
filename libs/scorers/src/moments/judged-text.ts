import { enclose } from '@tutorgauge/domain';
import { writeTurns, type MomentTurn } from '@tutorgauge/tasks/moments';

/** Text on one line, so that it cannot pass for a further turn or list entry. U+0085 is a line break that `\s` omits. */
export function oneLine(text: string): string {
  return text.replace(/[\s\u0085]+/g, ' ').trim();
}

export function withoutBlanks(texts: string[]): string[] {
  return texts.map(oneLine).filter(Boolean);
}

/** A turn's text as a judge sees it: on one line, and with any turn label inside it marked as mere words. */
export function judgedText(text: string): string {
  return oneLine(text).replace(/\bturn ?(\d+)[.:)]? ?(tutor|student|event) ?:/gi, '(same speaker writes "turn $1 $2")');
}

export function encloseTurns(tag: string, turns: MomentTurn[]): string {
  return enclose(tag, writeTurns(turns.map((turn) => ({ ...turn, text: judgedText(turn.text) }))));
}
