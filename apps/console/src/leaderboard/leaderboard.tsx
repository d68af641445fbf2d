import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { formatNaming, type Board } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { useDatasets } from '../api/lists';
import { useClient } from '../api/session';
import { Linked } from '../charts/interval';
import { ScoreTable } from '../charts/score-table';
import { classifyRow, sortRows } from '../results/score-rows';
import { describeSetting } from '../results/settings';
import { CellName, cellTitle } from '../runs/cell-name';
import { FailedCount } from '../runs/progress';
import { useAddress, formatVersion } from '../shell/address';
import { Choice } from '../shell/choice';
import { Card, Page } from '../shell/page';
import { Caveats, Empty, Loaded } from '../shell/states';
import { Table } from '../shell/table';
import { count, money, score } from '../text/format';

type Published = Board['published'][number];

function PublishedTable({ published, metric_info }: Board): ReactNode {
  const columns = metric_info
    .filter(({ name, headline }) => headline && published.some(({ metrics }) => name in metrics))
    .map(({ name, title }) => ({ title, numeric: true, cell: ({ metrics }: Published) => score(metrics[name]) }));
  return (
    <details className="small">
      <summary>The benchmark’s published results</summary>
      <p className="muted">They come from other data and prompts, and are not ranked with yours.</p>
      <Table label="Published results" rows={published} columns={[{ title: 'Tutor', cell: cellTitle }, ...columns]} />
    </details>
  );
}

function describeRank({ rank, tied_with, unranked }: Board['rows'][number]): string {
  if (unranked) return `Not ranked: ${unranked}`;
  const others = tied_with.filter((other) => other !== rank);
  return others.length > 0 ? `Too close to tell from rank ${others.join(', ')}` : '';
}

function BoardCard({ board }: { board: Board }): ReactNode {
  const [, setAddress] = useAddress();
  const metrics = board.metric_info.filter(({ headline }) => headline);
  const rows = board.rows.map((row) => ({
    ...row,
    kind: classifyRow(row),
    source: { runId: row.run_id, cell: row.cell },
    name: (
      <div className="ranked">
        <span className="rank">{row.rank ?? '–'}</span>
        <CellName cell={row} note={[...formatNaming(row), describeRank(row)].filter(Boolean).join(' · ')} />
      </div>
    ),
  }));
  return (
    <Card
      title={board.dataset}
      about={Object.entries(board.shared).map(describeSetting).join(' · ')}
      actions={
        <Choice
          label="Ranked by"
          options={metrics.map(({ name, title }) => ({ value: name, label: title }))}
          value={board.ranked_by}
          onChange={(metric) => setAddress({ metric })}
        />
      }
    >
      <ScoreTable
        label={`Leaderboard of ${board.dataset}`}
        metrics={metrics}
        rows={sortRows(rows)}
        after={[
          {
            title: 'Scored',
            numeric: true,
            cell: ({ run_id, cell, scored, planned, failed }) => (
              <>
                <Linked to={`/runs/${run_id}`}>{`${count(scored)} of ${count(planned)}`}</Linked>
                {failed > 0 && (
                  <div className="small">
                    <FailedCount runId={run_id} cell={cell} failed={failed} /> failed
                  </div>
                )}
              </>
            ),
          },
          { title: 'Cost each', numeric: true, cell: (row) => money(row.cost_per_conversation_usd) },
        ]}
      />
      <Caveats caveats={board.caveats} />
      {board.published.length > 0 && <PublishedTable {...board} />}
    </Card>
  );
}

export function Leaderboard(): ReactNode {
  const client = useClient();
  const [{ dataset, metric }, setAddress] = useAddress();
  const names = new Set([...(useDatasets().data ?? []).map(formatVersion), ...(dataset ? [dataset] : [])]);
  const leaderboard = useQuery({
    queryKey: ['leaderboard', { dataset, metric }],
    queryFn: ({ signal }) => client.leaderboard({ query: { dataset, metric }, signal }),
    placeholderData: keepPreviousData,
  });
  return (
    <Page
      title="Leaderboard"
      about="Tutors are ranked together only where the dataset, student, judge and settings are the same."
      actions={
        <Choice
          label="Dataset"
          any="All"
          options={[...names].map((name) => ({ value: name, label: name }))}
          value={dataset}
          onChange={(name) => setAddress({ dataset: name, metric: null })}
        />
      }
    >
      <Loaded query={leaderboard}>
        {({ boards }) =>
          boards.length > 0 ? (
            boards.map((board, index) => <BoardCard key={index} board={board} />)
          ) : (
            <Empty title="Nothing to rank yet">A run’s tutors appear here once it has finished.</Empty>
          )
        }
      </Loaded>
    </Page>
  );
}
