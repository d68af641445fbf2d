import type { Erasure } from '@tutorgauge/domain';
import { bullets, count, counted, table } from './format';

function idText(id: string, { outcome, text, candidates }: Erasure['ids'][number]): string {
  const line = `${id}: ${text}${outcome === 'ambiguous' ? ' Add --kind student or --kind transcript.' : ''}`;
  if (candidates.length === 0) return line;
  const rows = candidates.map((one) => [one.id, one.dataset, `${one.shown_as} ${one.position}`, one.turns]);
  return `${line}\n${table(['Id', 'Dataset', 'Read it as', 'Turns'], rows)}`;
}

/** `ids` are those of the request, which the report does not repeat. */
export function erasureText(ids: string[], erasure: Erasure): (string | false)[] {
  const { dry_run, datasets, calibration_rows, uploads, notes, unsearchable } = erasure;
  const rows = datasets.map(({ name, version, items, transcripts, group_lessons, runs, trials, votes }) => [
    `${name}@${version}`,
    ...[items, transcripts, group_lessons, runs, trials, votes].map(count),
  ]);
  const others = [
    ...(calibration_rows > 0 ? [counted(calibration_rows, 'calibration row')] : []),
    ...(uploads > 0 ? [counted(uploads, 'waiting upload')] : []),
  ];
  const heading = dry_run ? 'Would be erased' : 'Erased';
  const columns = ['Dataset', 'Items', 'Transcripts', 'Group lessons', 'In runs', 'Trials', 'Votes'];
  return [
    erasure.ids.map((one, at) => idText(ids[at]!, one)).join('\n'),
    rows.length > 0 && `${heading}\n${table(columns, rows)}`,
    others.length > 0 && `${heading} outside datasets: ${others.join(' and ')}.`,
    notes.length > 0 && notes.join('\n'),
    bullets(
      'Cannot be searched by student',
      unsearchable.map(({ name, version, text }) => `${name}@${version}: ${text}`),
    ),
  ];
}
