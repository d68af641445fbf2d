import { NativeSelect } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { formatNaming, type ComparisonRequest, type Run } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { useRecentRuns } from '../api/lists';
import { useClient } from '../api/session';
import { cellTitle, describeRun, shortId } from '../runs/cell-name';
import { cellReference } from '../runs/paths';
import { useAddress } from '../shell/address';
import { Page } from '../shell/page';
import { Caveats, Empty, Failed, Loaded } from '../shell/states';
import { Differences } from './differences';
import { Flipped } from './flipped';

interface CellChoiceProps {
  side: 'a' | 'b';
  label: string;
  runs: Run[];
  /** The cells on offer. Without it, every one that has a score. */
  only?: string[];
  description?: string;
}

function CellChoice({ side, runs, only, ...labels }: CellChoiceProps): ReactNode {
  const [{ [side]: value = '' }, setAddress] = useAddress();
  const groups = runs
    .map((run) => ({
      run,
      cells: run.cells
        .map((cell, index) => ({ cell, reference: cellReference(run.id, index) }))
        .filter(
          ({ cell, reference }) => reference === value || (cell.scored > 0 && (only?.includes(reference) ?? true)),
        ),
    }))
    .filter(({ cells }) => cells.length > 0);
  const isListed = groups.some(({ cells }) => cells.some(({ reference }) => reference === value));
  return (
    <NativeSelect
      {...labels}
      value={value}
      onChange={(event) => setAddress({ [side]: event.currentTarget.value, flip: null, metric: null })}
    >
      {!isListed && <option value={value}>{value || 'Choose a tutor of a run'}</option>}
      {groups.map(({ run, cells }) => (
        <optgroup key={run.id} label={[...formatNaming(run), describeRun(run)].join(' · ')}>
          {cells.map(({ cell, reference }) => (
            <option key={reference} value={reference}>
              {cellTitle(cell)} ({run.name ?? shortId(run)})
            </option>
          ))}
        </optgroup>
      ))}
    </NativeSelect>
  );
}

function Outcome({ a, b }: { a: string; b: string }): ReactNode {
  const client = useClient();
  const [{ direction, metric }] = useAddress();
  const query = { a, b, metric, direction: direction as ComparisonRequest['direction'] };
  const comparison = useQuery({
    queryKey: ['comparison', query],
    queryFn: ({ signal }) => client.compare({ query, signal }),
    placeholderData: keepPreviousData,
  });
  return (
    <Loaded query={comparison}>
      {({ pairs, metric_info, caveats }) => (
        <>
          {pairs.map((pair, index) => (
            <Differences key={index} pair={pair} metrics={metric_info} linked={pairs.length > 1} />
          ))}
          <Caveats caveats={caveats} />
          {pairs.length === 1 && pairs[0]!.paired > 0 && <Flipped pair={pairs[0]!} metrics={metric_info} />}
        </>
      )}
    </Loaded>
  );
}

export function Compare(): ReactNode {
  const client = useClient();
  const [{ a, b }] = useAddress();
  const runs = useRecentRuns();
  const [id = '', number] = a?.split(':') ?? [];
  const cell = Number(number) > 0 ? Number(number) - 1 : 0;
  const comparable = useQuery({
    queryKey: ['run', id, 'comparable', cell],
    queryFn: ({ signal }) => client.listComparable({ id, query: { cell }, signal }),
    enabled: id !== '',
  }).data?.cells;
  const recent = runs.data?.items ?? [];
  return (
    <Page title="Compare" about="Two tutors or prompts on the same items, paired item by item.">
      <div className="fields wide">
        <CellChoice side="a" label="A, the baseline" runs={recent} />
        <CellChoice
          side="b"
          label="B, the candidate"
          runs={recent}
          only={a ? (comparable ?? []) : undefined}
          description={
            comparable &&
            `${comparable.length > 0 ? 'Only those with' : 'Nothing else has'} the same dataset, student, judge and scorer as A.`
          }
        />
      </div>
      {runs.error && <Failed error={runs.error} retry={() => void runs.refetch()} />}
      {a && b ? (
        <Outcome key={`${a} ${b}`} a={a} b={b} />
      ) : (
        <Empty title="Choose both sides">
          You will see whether B is better than A, and the items on which they part.
        </Empty>
      )}
    </Page>
  );
}
