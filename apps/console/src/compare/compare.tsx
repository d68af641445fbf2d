import { NativeSelect } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { formatNaming, type Run } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { useRecentRuns } from '../api/lists';
import { useClient } from '../api/session';
import { cellTitle } from '../runs/cell-name';
import { cellReference } from '../runs/paths';
import { useAddress, formatVersion } from '../shell/address';
import { Page } from '../shell/page';
import { Caveats, Empty, Failed, Loaded } from '../shell/states';
import { dateTime } from '../text/format';
import { Differences } from './differences';
import { Flipped } from './flipped';

function CellChoice({ side, label, runs }: { side: 'a' | 'b'; label: string; runs: Run[] }): ReactNode {
  const [{ [side]: value = '' }, setAddress] = useAddress();
  const isListed = runs.some(({ id, cells }) => cells.some((_, index) => cellReference(id, index) === value));
  return (
    <NativeSelect
      label={label}
      value={value}
      onChange={(event) => setAddress({ [side]: event.currentTarget.value, flip: null })}
    >
      {!isListed && <option value={value}>{value || 'Choose a tutor of a run'}</option>}
      {runs.map((run) => (
        <optgroup
          key={run.id}
          label={[...formatNaming(run), formatVersion(run.dataset), dateTime(run.created_at), run.id].join(' · ')}
        >
          {run.cells.map((cell, index) => (
            <option key={index} value={cellReference(run.id, index)}>
              {cellTitle(cell)}
            </option>
          ))}
        </optgroup>
      ))}
    </NativeSelect>
  );
}

function Outcome({ a, b }: { a: string; b: string }): ReactNode {
  const client = useClient();
  const comparison = useQuery({
    queryKey: ['comparison', a, b],
    queryFn: ({ signal }) => client.compare({ query: { a, b }, signal }),
  });
  return (
    <Loaded query={comparison}>
      {({ pairs, metric_info, caveats }) => (
        <>
          {pairs.map((pair, index) => (
            <Differences key={index} pair={pair} metrics={metric_info} linked={pairs.length > 1} />
          ))}
          <Caveats caveats={caveats} />
          {pairs.length === 1 && <Flipped pair={pairs[0]!} metrics={metric_info} />}
        </>
      )}
    </Loaded>
  );
}

export function Compare(): ReactNode {
  const [{ a, b }] = useAddress();
  const runs = useRecentRuns();
  const scored = runs.data?.items.filter((run) => run.scored > 0) ?? [];
  const hashOfA = scored.find(({ id }) => a?.split(':')[0] === id)?.dataset.content_hash;
  return (
    <Page title="Compare" about="Two tutors or prompts on the same items, paired item by item.">
      <div className="fields">
        <CellChoice side="a" label="A, the baseline" runs={scored} />
        <CellChoice
          side="b"
          label="B, the candidate"
          runs={scored.filter(({ dataset }) => !hashOfA || dataset.content_hash === hashOfA)}
        />
      </div>
      {runs.error && <Failed error={runs.error} retry={() => void runs.refetch()} />}
      {a && b ? (
        <Outcome a={a} b={b} />
      ) : (
        <Empty title="Choose both sides">
          You will see whether B is better than A, and the items on which they part.
        </Empty>
      )}
    </Page>
  );
}
