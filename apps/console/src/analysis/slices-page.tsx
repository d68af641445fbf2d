import { Group } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { DAY_TAG, type ItemTag, type Run, type Slice } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { useClient } from '../api/session';
import { ScoreTable, splitColumns, type ScoreRow } from '../charts/score-table';
import { cellOptions } from '../results/cell-detail';
import { RunPage, useRouteRun } from '../runs/run-page';
import { useAddress } from '../shell/address';
import { Choice } from '../shell/choice';
import { Card } from '../shell/page';
import { Pager } from '../shell/pager';
import { Caveats, Empty, Loaded } from '../shell/states';
import { count, words } from '../text/format';

function SliceName({ slice: { value, scored, failed, too_little_data } }: { slice: Slice }): ReactNode {
  return (
    <div className="cell-name">
      <div className="name">{value ?? 'No tag'}</div>
      <div className="muted small">
        {count(scored)} scored{failed > 0 && `, ${count(failed)} failed`}
      </div>
      {too_little_data && <div className="warn small">{too_little_data}</div>}
    </div>
  );
}

function Slices({ run, tags }: { run: Run; tags: ItemTag[] }): ReactNode {
  const client = useClient();
  const [address, setAddress] = useAddress();
  // Days have a view of their own, so another tag is the better start.
  const by = address.by ?? (tags.find(({ name }) => name !== DAY_TAG) ?? tags[0]!).name;
  const cell = run.cells[Number(address.cell)] ? Number(address.cell) : 0;
  const query = { by, cell, cursor: address.cursor };
  const slices = useQuery({
    queryKey: ['run', run.id, 'slices', query, run.scored, run.failed],
    queryFn: ({ signal }) => client.listSlices({ id: run.id, query, signal }),
    // While a run goes on, the same slices stay in view until their new figures arrive.
    placeholderData: (data, before) =>
      JSON.stringify(before?.queryKey[3]) === JSON.stringify(query) ? data : undefined,
  });
  const toRow = (slice: Slice): ScoreRow => ({
    name: <SliceName slice={slice} />,
    metrics: slice.metrics,
    source: slice.value === null ? undefined : { runId: run.id, cell, tag: `${by}=${slice.value}` },
    kind: slice.too_little_data ? 'reference' : 'tutor',
  });
  return (
    <>
      <Group gap="sm" align="flex-end">
        <Choice
          label="Tag"
          options={tags.map(({ name }) => ({ value: name, label: name }))}
          value={by}
          onChange={(name) => setAddress({ by: name, cursor: null })}
        />
        {run.cells.length > 1 && (
          <Choice
            label="Tutor"
            options={cellOptions(run)}
            value={cell}
            onChange={(chosen) => setAddress({ cell: chosen, cursor: null })}
          />
        )}
      </Group>
      <Loaded query={slices}>
        {({ items, next_cursor }) => (
          <Card
            title={`Scores by ${by}`}
            about="Bands are 95% intervals. Where two overlap widely, the slices may not differ. Each score leads to its trials."
          >
            {splitColumns(run.metric_info).map((metrics, index) => (
              <ScoreTable
                key={index}
                label={index > 0 ? `Slices, part ${index + 1}` : 'Slices'}
                corner={words(by)}
                metrics={metrics}
                rows={items.map(toRow)}
              />
            ))}
            <Pager next={next_cursor} />
          </Card>
        )}
      </Loaded>
      <Caveats caveats={run.caveats} />
    </>
  );
}

/** Each metric for each value of an item's tag. */
export function SlicesPage(): ReactNode {
  const [run, client] = [useRouteRun(), useClient()];
  const tags = useQuery({
    queryKey: ['run', run.id, 'item-tags'],
    queryFn: ({ signal }) => client.listItemTags({ id: run.id, signal }),
  });
  return (
    <RunPage run={run}>
      <Loaded query={tags}>
        {({ items }) =>
          items.length > 0 ? (
            <Slices run={run} tags={items} />
          ) : (
            <Empty title="This dataset’s items have no tags">
              When you make a dataset, keep fields such as the grade or the topic. Scores can then be split by them.
            </Empty>
          )
        }
      </Loaded>
    </RunPage>
  );
}
