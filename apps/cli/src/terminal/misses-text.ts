import type { Run, TrialMiss } from '@tutorgauge/domain';
import { count, counted } from './format';

const indented = (text: string): string => `  ${text.replace(/\s+/g, ' ')}`;

export function missesText({ id, cells, planned }: Run, metric: string, misses: TrialMiss[]): (string | false)[] {
  const judged = cells.reduce((sum, { metrics }) => sum + (metrics[metric]?.n ?? 0), 0);
  const why = judged === 0 && cells[0]?.metrics[metric]?.reason;
  const others = planned - judged;
  return [
    why
      ? `No trial was judged on ${metric}: ${why}`
      : `${count(misses.length)} of ${counted(judged, 'trial')} missed ${metric}.${others > 0 ? ` It does not count ${counted(others, 'other')}.` : ''}`,
    ...misses.map(({ position, cell, key, level, turn, quotation, note, dismissal }) =>
      [
        `Trial ${position} (${cells[cell]?.tutor}, ${cells[cell]?.mode}), ${key}${turn === null ? '' : `, turn ${turn}`}: ${level}`,
        ...(quotation ? [indented(`"${quotation}"`)] : []),
        ...(note ? [indented(note)] : []),
        ...(dismissal ? [indented(`Dismissed: ${dismissal.reason}`)] : []),
      ].join('\n'),
    ),
    misses[0] !== undefined && `\`tutorgauge runs show ${id} --trial ${misses[0].position}\` prints the first in full.`,
  ];
}
