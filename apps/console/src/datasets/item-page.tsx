import { useQueries, useQuery } from '@tanstack/react-query';
import { ITEMS_ERASED, type Dataset } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { useOutletContext, useParams } from 'react-router';
import { useClient } from '../api/session';
import { getViews } from '../benchmarks/views';
import { Reveal } from '../live/reveal';
import { GoldFlag } from '../runs/run-page';
import { datasetPath, formatVersion, toQueryString, useAddress } from '../shell/address';
import { Card, Facts, Page } from '../shell/page';
import { Loaded } from '../shell/states';
import { count } from '../text/format';
import { Stepper } from '../trials/stepper';

export function ItemPage(): ReactNode {
  const client = useClient();
  const dataset = useOutletContext<Dataset>();
  const name = formatVersion(dataset);
  const position = useParams().position!;
  const item = useQuery({
    queryKey: ['dataset', name, 'item', position],
    queryFn: ({ signal }) => client.getItem({ name, position, signal }),
  });
  const { Scene, Gold, Reference, sceneTitle, referenceTitle, logged } = getViews(dataset.benchmark);
  // An erasure leaves gaps in the positions.
  const isWhole = dataset.caveats.every(({ code }) => code !== ITEMS_ERASED);
  const [{ label }] = useAddress();
  const [previous, next] = useQueries({
    queries: (['desc', 'asc'] as const).map((order) => ({
      queryKey: ['dataset', name, 'items', { label, position, order }],
      queryFn: () => client.listItems({ name, query: { label, cursor: position, limit: 1, order } }),
      staleTime: Infinity,
    })),
  }).map(
    ({ data }) =>
      data?.items[0] && `${datasetPath(dataset)}/items/${data.items[0].position}${toQueryString({ label })}`,
  );
  return (
    <Page
      title={isWhole ? `Item ${position} of ${count(dataset.items)}` : `Item ${position}`}
      about={<span style={{ overflowWrap: 'anywhere' }}>{item.data?.key ?? '\u00a0'}</span>}
      back={{ to: datasetPath(dataset) + toQueryString({ label }), title: name }}
      actions={<Stepper previous={previous} next={next} />}
    >
      <Loaded query={item}>
        {({ key, scene, tags }) => (
          <div className="with-aside" key={key}>
            <Card title={sceneTitle}>
              <Scene scene={scene} />
              {!logged && <h3>{referenceTitle}</h3>}
              <Reference scene={scene} />
            </Card>
            <div className="stack">
              {!logged && (
                <Card title="Gold label" actions={<GoldFlag {...dataset} />}>
                  <Gold scene={scene} />
                </Card>
              )}
              {Object.keys(tags).length > 0 && (
                <Card title="Tags">
                  <Facts facts={tags} />
                </Card>
              )}
              {logged && <Reveal dataset={name} position={Number(position)} />}
            </div>
          </div>
        )}
      </Loaded>
    </Page>
  );
}
