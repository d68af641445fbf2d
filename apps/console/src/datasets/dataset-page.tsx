import { Button, Group } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { formatTags, type Dataset, type Finding, type ItemSummary } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { Link, Outlet, useOutletContext, useParams } from 'react-router';
import { z } from 'zod';
import { DeleteDataset } from '../admin/deletion';
import { useClient, useMay } from '../api/session';
import { getViews } from '../benchmarks/views';
import { LabelLink } from '../labelling/label-link';
import { Score } from '../live/score';
import { datasetPath, toQueryString, useAddress, formatVersion } from '../shell/address';
import { Choice } from '../shell/choice';
import { Download } from '../shell/download';
import { Card, Facts, Page } from '../shell/page';
import { Pager } from '../shell/pager';
import { Caveats, Empty, Loaded } from '../shell/states';
import { Table } from '../shell/table';
import { count, dateTime, phrase, plural, words } from '../text/format';
import { reword } from '../text/wording';
import { ItemLink } from '../trials/item-link';

/** Another version that this one was made from. */
const Version = z.object({ name: z.string(), version: z.int() }).transform(formatVersion);

/** Loads the dataset of the address for the routes inside it. */
export function DatasetRoute(): ReactNode {
  const client = useClient();
  const name = useParams().name!;
  const dataset = useQuery({
    queryKey: ['dataset', name],
    queryFn: ({ signal }) => client.getDataset({ name, signal }),
  });
  return <Loaded query={dataset}>{(data) => <Outlet context={data} />}</Loaded>;
}

/** Only a dataset that was cut from uploaded transcripts keeps them. */
export const takesLessons = ({ provenance }: Dataset): boolean => provenance['source'] === 'transcripts';

export function FindingCard({ finding: { title, figures, notes } }: { finding: Finding }): ReactNode {
  return (
    <Card title={title}>
      <div className="stack tight small">
        <Facts
          facts={Object.fromEntries(Object.entries(figures).map(([name, figure]) => [words(name), count(figure)]))}
        />
        {notes.map((note, index) => (
          <p key={index}>{reword(note)}</p>
        ))}
      </div>
    </Card>
  );
}

function Items({ dataset }: { dataset: Dataset }): ReactNode {
  const client = useClient();
  const [{ label, cursor }, setAddress] = useAddress();
  const name = formatVersion(dataset);
  const page = useQuery({
    queryKey: ['dataset', name, 'items', { label, cursor }],
    queryFn: ({ signal }) => client.listItems({ name, query: { label, cursor }, signal }),
  });
  const { logged } = getViews(dataset.benchmark);
  const labels = Object.entries(dataset.counts).map(([value, items]) => ({
    value,
    label: `${words(value)} (${count(items)})`,
  }));
  return (
    <div className="stack">
      {!logged && (
        <Group>
          <Choice
            label="Gold label"
            any="All"
            options={labels}
            value={label}
            onChange={(value) => setAddress({ label: value, cursor: null })}
          />
        </Group>
      )}
      <Loaded query={page}>
        {({ items, next_cursor }) => (
          <>
            {items.length === 0 ? (
              <Empty title={label ? 'No item has this label' : 'This version has no items'} />
            ) : (
              <Table
                label="Items"
                rows={items}
                columns={[
                  {
                    title: 'Item',
                    cell: (item) => (
                      <ItemLink
                        to={`${datasetPath(dataset)}/items/${item.position}${toQueryString({ label })}`}
                        row={item}
                      />
                    ),
                  },
                  ...(logged ? [] : [{ title: 'Gold label', cell: (item: ItemSummary) => words(item.label) }]),
                  ...(items.some(({ tags }) => Object.keys(tags).length > 0)
                    ? [{ title: 'Tags', cell: ({ tags }: ItemSummary) => formatTags(tags).join(', ') }]
                    : []),
                ]}
              />
            )}
            <Pager next={next_cursor} />
          </>
        )}
      </Loaded>
    </div>
  );
}

export function DatasetPage(): ReactNode {
  const dataset = useOutletContext<Dataset>();
  const name = formatVersion(dataset);
  const search = toQueryString({ dataset: name });
  const { logged } = getViews(dataset.benchmark);
  const actions = (
    <>
      <Button component={Link} to={`/runs${search}`} variant="default" size="xs">
        Its runs
      </Button>
      {useMay('label') && !logged && <LabelLink scope="datasets" reference={name} />}
      {useMay('create') && takesLessons(dataset) && (
        <Button component={Link} to={`/upload${toQueryString({ add: dataset.name })}`} variant="default" size="xs">
          Add lessons
        </Button>
      )}
      {!logged && (
        <Download name={`${dataset.name}-${dataset.version}.zip`} get={(client) => client.exportDataset({ name })}>
          Export
        </Download>
      )}
      <DeleteDataset dataset={dataset} leaveTo="/datasets" />
      {useMay('create') &&
        (logged ? (
          <Score dataset={name} />
        ) : (
          <Button component={Link} to={`/runs/new${search}`} size="xs">
            New run
          </Button>
        ))}
    </>
  );
  const provenance = Object.entries(dataset.provenance).map(([key, value]): [string, string] => [
    words(key.replace(/^deid_/, 'de-identification_')),
    phrase(Version.safeParse(value).data ?? value),
  ]);
  return (
    <Page
      title={name}
      about={`${words(dataset.benchmark)} · ${plural(dataset.items, 'item')}`}
      back={{ to: '/datasets', title: 'Datasets' }}
      actions={actions}
    >
      <Caveats caveats={dataset.caveats} />
      <div className="with-aside">
        <Items dataset={dataset} />
        <div className="stack">
          <Card title="Origin">
            <div className="small">
              <Facts
                facts={{
                  Created: dateTime(dataset.created_at),
                  Hash: <code>{dataset.content_hash}</code>,
                  ...Object.fromEntries(provenance),
                }}
              />
            </div>
          </Card>
          {dataset.findings.map((finding, index) => (
            <FindingCard key={index} finding={finding} />
          ))}
        </div>
      </div>
    </Page>
  );
}
