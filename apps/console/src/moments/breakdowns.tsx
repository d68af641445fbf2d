import type { Run } from '@tutorgauge/domain';
import type { Breakdowns, MoveBreakdown } from '@tutorgauge/scorers/moments';
import type { ReactNode } from 'react';
import { Linked } from '../charts/interval';
import { Matrix } from '../charts/matrix';
import { CellDetail } from '../results/cell-detail';
import { trialsPath } from '../runs/paths';
import { Table, type Column } from '../shell/table';
import { percent, plural, score, words } from '../text/format';

type Share = MoveBreakdown['shares'][number];

function Moves({ moves, buildPath }: { moves: MoveBreakdown; buildPath: (mark: string) => string }): ReactNode {
  const greatest = Math.max(
    ...moves.shares.flatMap(({ scaffolding, rigor, human }) => [scaffolding ?? 0, rigor ?? 0, human]),
  );
  const column = (group: 'scaffolding' | 'rigor' | 'human', title: string): Column<Share> => ({
    title,
    width: '22%',
    cell: ({ category, [group]: share }) => (
      <div className="share" data-reference={group === 'human' || undefined}>
        <Linked to={group !== 'human' && share ? buildPath(`moves.${group}.${category}`) : undefined}>
          {percent(share)}
        </Linked>
        <span className="bar" style={{ width: `${(100 * (share ?? 0)) / greatest}%` }} />
      </div>
    ),
  });
  return (
    <>
      <Table
        label="Moves"
        rows={moves.shares}
        columns={[
          { title: 'Share of moves', cell: ({ category, name }) => `${category}. ${name}` },
          { title: 'Kind', cell: ({ orientation }) => <span className="muted">{words(orientation)}</span> },
          column('scaffolding', 'When scaffolding was needed'),
          column('rigor', 'When rigor was needed'),
          column('human', 'Human tutors, as published'),
        ]}
      />
      <p className="muted small">
        From {plural(moves.n.overall, 'trial')}
        {moves.unclassified > 0 && `, without ${moves.unclassified} that the judge did not classify`}.
        {moves.kl_balanced &&
          ` The moves differ between the two needs by ${score(moves.kl_balanced.mean)} nats (KL divergence; 0 is the same moves whatever the need).`}
        {moves.from_human &&
          ` Their distance from human tutors’ is ${score(moves.from_human.js_distance)} (Jensen–Shannon, from 0 to 1).`}
      </p>
    </>
  );
}

export function MomentBreakdowns({ run }: { run: Run }): ReactNode {
  if (!run.cells.some(({ breakdowns }) => breakdowns.actions)) return null;
  return (
    <CellDetail
      run={run}
      title="What the tutor did"
      about="Trials by what the moment called for, and by what the judge saw the tutor do. Doing both also meets the need."
    >
      {({ breakdowns }, cell) => {
        const { actions = {}, moves } = breakdowns as Partial<Breakdowns>;
        const buildPath = (with_mark: string): string => trialsPath(run.id, { cell, with_mark });
        return (
          <>
            <Matrix
              label="Actions"
              corner="Called for"
              counts={actions}
              order={['scaffolding', 'rigor', 'both', 'neither']}
              buildPath={(gold, given) => buildPath(`action.${gold}.${given}`)}
            />
            {moves ? (
              <Moves moves={moves} buildPath={buildPath} />
            ) : (
              <p className="muted small no-print">
                The breakdown into 13 kinds of move needs a model as judge, with moves classified.
              </p>
            )}
          </>
        );
      }}
    </CellDetail>
  );
}
