/// <reference lib="es2024.string" />
import { enclose, fill, type Transcript } from '@tutorgauge/domain';
import { z } from 'zod';
import windowText from './prompts/propose-window.md';
import instructions from './prompts/propose.md';
import { Gold, writeTurns, type MomentTurn } from '@tutorgauge/tasks/moments';
import { withDefinitions } from '@tutorgauge/scorers/moments';
import type { Annotation } from './annotation';
import type { NamedModel } from './calls';
import { toRows } from './rows';

const WINDOW_ROWS = 150;
const WINDOW_CHARACTERS = 30_000;
const MARGIN_ROWS = 20;
const ROW_CHARACTERS = 4000;

/** A stretch that is searched for cuts from `first` to `last`, and is shown with a margin on each side. */
interface Window {
  shown: MomentTurn[];
  first: number;
  last: number;
}

function splitIntoWindows(rows: MomentTurn[]): Window[] {
  const windows: Window[] = [];
  let [from, characters] = [0, 0];
  rows.forEach(({ turn_number, text }, at) => {
    characters += text.length;
    if (at + 1 < rows.length && at + 1 - from < WINDOW_ROWS && characters < WINDOW_CHARACTERS) return;
    // Rows share numbers, and each number belongs to one window.
    const first = Math.max(rows[from]?.turn_number ?? turn_number, (windows.at(-1)?.last ?? -Infinity) + 1);
    const shown = rows.slice(Math.max(0, from - MARGIN_ROWS), at + 1 + MARGIN_ROWS);
    if (first <= turn_number) windows.push({ shown, first, last: turn_number });
    [from, characters] = [at + 1, 0];
  });
  return windows;
}

type Point = Pick<Annotation, 'turn_start' | 'turn_end' | 'situation' | 'label' | 'action' | 'result'> & {
  cut_turn: number;
};

function answerAbout(shown: MomentTurn[]): z.ZodType<{ decision_points: Point[] }> {
  const numbers = new Set(shown.map(({ turn_number }) => turn_number));
  const Turn = z
    .int()
    .min(Math.min(...numbers))
    .max(Math.max(...numbers))
    .refine((number) => numbers.has(number), 'must be the number of a turn that is shown');
  const Text = z.string().trim();
  const point = z
    .object({
      turn_start: Turn,
      turn_end: Turn,
      cut_turn: Turn,
      situation: Text,
      label: Gold,
      action: Text,
      result: Text,
    })
    .refine((each) => each.turn_start <= each.cut_turn && each.cut_turn <= each.turn_end, {
      path: ['cut_turn'],
      error: 'must lie from turn_start to turn_end',
    });
  return z.object({ decision_points: z.array(point) });
}

function clipped(row: MomentTurn): MomentTurn {
  return row.text.length > ROW_CHARACTERS
    ? { ...row, text: `${row.text.slice(0, ROW_CHARACTERS).toWellFormed()}…` }
    : row;
}

/** Has a model find and label the decision points of a de-identified transcript. */
export async function propose(transcript: Transcript, { name, ask }: NamedModel): Promise<Annotation[]> {
  const { transcript_id } = transcript;
  const head = withDefinitions(instructions);
  const found = await Promise.all(
    splitIntoWindows(toRows(transcript).map(clipped)).map(async ({ shown, first, last }) => {
      const conversation = enclose('conversation', writeTurns(shown));
      const tail = fill(windowText, { conversation, first: String(first), last: String(last) });
      const answer = await ask(`propose:${transcript_id}:${first}`, { head, tail }, answerAbout(shown));
      // A cut in the margin is the neighbouring window's to find.
      return answer.decision_points.filter(({ cut_turn }) => cut_turn >= first && cut_turn <= last);
    }),
  );
  return found.flat().map((point) => ({ transcript_id, annotator_id: `model:${name}`, ...point, by_model: true }));
}
