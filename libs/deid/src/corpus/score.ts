import { cleanText, type TextOptions } from '../clean-text';
import type { Span } from '../span';
import type { Label, LabelledLesson } from './notation';

export type Measure =
  'names_removed' | 'details_removed' | 'characters_kept' | 'numbers_kept' | 'clean_turns_unchanged';

export interface Score {
  measures: Partial<Record<Measure, { right: number; of: number }>>;
  /** One line for each thing that came out wrong. */
  misses: string[];
}

type Stretch = Pick<Label, 'field' | 'index' | 'start' | 'end'>;

const overlaps = (a: Stretch, b: Stretch | Span): boolean =>
  a.field === b.field && a.index === b.index && a.start < b.end && b.start < a.end;

/** A name or detail is removed when none of its letters and digits is left. A clean turn is one with no label. */
export async function scoreLessons(
  lessons: LabelledLesson[],
  options: Pick<TextOptions, 'ner' | 'without'> = {},
): Promise<Score> {
  const score: Score = { measures: {}, misses: [] };
  function count(measure: Measure, right: boolean, example: string): void {
    const tally = (score.measures[measure] ??= { right: 0, of: 0 });
    tally.of++;
    if (right) tally.right++;
    else score.misses.push(`${measure}: ${example}`);
  }
  for (const { transcript, roster, labels } of lessons) {
    const { changes } = await cleanText(transcript, { ...options, key: new Uint8Array(32), roster });
    const findChanges = (stretch: Stretch): Span[] => changes.filter((span) => overlaps(stretch, span));
    const describe = (stretch: Stretch): string => {
      const whole = transcript.turns[stretch.index]![stretch.field]!;
      const causes = findChanges(stretch).map(({ text, rule }) => ` (${text}: ${rule})`);
      return `${whole.slice(0, stretch.start)}«${whole.slice(stretch.start, stretch.end)}»${whole.slice(stretch.end)}${causes.join('')}`;
    };
    const countKept = (measure: Measure, stretch: Stretch): void =>
      count(measure, findChanges(stretch).length === 0, describe(stretch));
    for (const label of labels) {
      if (label.kind === 'character') {
        countKept('characters_kept', label);
        continue;
      }
      const text = transcript.turns[label.index]![label.field]!.slice(label.start, label.end);
      const gone = [...text.matchAll(/[\p{L}\p{N}]/gu)].every(
        ({ index }) => findChanges({ ...label, start: label.start + index, end: label.start + index + 1 }).length > 0,
      );
      count(label.kind === 'name' ? 'names_removed' : 'details_removed', gone, describe(label));
    }
    transcript.turns.forEach(({ text }, index) => {
      const isUnlabelled = (stretch: Stretch): boolean => !labels.some((label) => overlaps(stretch, label));
      const turn = { field: 'text', index, start: 0, end: text.length } as const;
      if (isUnlabelled(turn)) countKept('clean_turns_unchanged', turn);
      for (const { 0: digits, index: start } of text.matchAll(/\d+/g)) {
        const number = { ...turn, start, end: start + digits.length };
        if (isUnlabelled(number)) countKept('numbers_kept', number);
      }
    });
  }
  return score;
}
