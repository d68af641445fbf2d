import { useQuery } from '@tanstack/react-query';
import type { Board, Run } from '@tutorgauge/domain';
import { Link } from 'react-router';
import { useReader } from '../api/reader';
import type { ScoreRow } from '../charts/score-table';
import { useReport } from '../report/report-context';
import { CellName, isBuiltin, isHuman } from '../runs/cell-name';
import { trialsPath } from '../runs/paths';
import { formatVersion } from '../shell/address';
import { count, words } from '../text/format';

export function classifyRow(cell: { tutor: string }): ScoreRow['kind'] {
  return isHuman(cell) ? 'human' : isBuiltin(cell) ? 'reference' : 'tutor';
}

const ORDER: ScoreRow['kind'][] = ['tutor', 'human', 'reference'];

export function sortRows<Row extends ScoreRow>(rows: Row[]): Row[] {
  return rows.toSorted((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind));
}

export function cellRows({ id, cells }: Run): ScoreRow[] {
  return cells.map((cell, index) => {
    const note = cell.scored < cell.planned && (
      <>
        {count(cell.scored)} of {count(cell.planned)} scored
        {cell.failed > 0 && (
          <>
            ,{' '}
            <Link className="bad" to={trialsPath(id, { cell: index, stage: 'failed' })}>
              {count(cell.failed)} failed
            </Link>
          </>
        )}
      </>
    );
    return {
      name: <CellName cell={cell} note={note} />,
      metrics: cell.metrics,
      source: { runId: id, cell: index },
      kind: classifyRow(cell),
    };
  });
}

/** The built-in tutors that this run lacks, from other runs on its board, which share its data, student and judge. */
function borrowedRows(run: Run, board: Board | undefined, isAtHand: (runId: string) => boolean): ScoreRow[] {
  const rows = (board?.rows ?? [])
    .filter(isBuiltin)
    .filter(({ tutor }) => !run.cells.some((cell) => cell.tutor === tutor));
  return [...new Map(rows.map((row) => [row.tutor, row])).values()].map((row) => ({
    name: <CellName cell={row} note="from another run" />,
    metrics: row.metrics,
    source: isAtHand(row.run_id) ? { runId: row.run_id, cell: row.cell } : undefined,
    kind: classifyRow(row),
  }));
}

/** The run's tutors, then what they are read against. */
export function useScoreRows(run: Run): { rows: ScoreRow[]; board: Board | undefined } {
  const reader = useReader();
  const report = useReport();
  const dataset = formatVersion(run.dataset);
  const { data } = useQuery({
    queryKey: ['leaderboard', { dataset }, run.id, run.status],
    queryFn: ({ signal }) => reader.leaderboard({ query: { dataset, ties: 'false' }, signal }),
  });
  // A human cell also stands on the boards of other students, so it cannot tell which board is the run's.
  const board = data?.boards.find(({ rows }) => rows.some((row) => row.run_id === run.id && !isHuman(row)));
  const baselines = run.baselines.map(({ name, metrics }): ScoreRow => ({
    name: <CellName cell={{ tutor: words(name), mode: 'baseline' }} />,
    metrics,
    kind: 'reference',
  }));
  const borrowed = borrowedRows(run, board, (id) => report?.runs.some((each) => each.run.id === id) ?? true);
  const rows = [...cellRows(run), ...borrowed, ...baselines];
  return { rows: sortRows(rows), board };
}
