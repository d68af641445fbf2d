import { useQuery } from '@tanstack/react-query';
import type { Dataset } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { useOutletContext, useParams } from 'react-router';
import { useClient } from '../api/session';
import { getViews } from '../benchmarks/views';
import { Reveal } from '../live/reveal';
import { GoldFlag } from '../runs/run-page';
import { datasetPath, formatVersion } from '../shell/address';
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
  const buildPath = (other: number): string | undefined =>
    other >= 1 && other <= dataset.items ? `${datasetPath(dataset)}/items/${other}` : undefined;
  return (
    <Page
      title={`Item ${position} of ${count(dataset.items)}`}
      about={<span style={{ overflowWrap: 'anywhere' }}>{item.data?.key ?? '\u00a0'}</span>}
      back={{ to: datasetPath(dataset), title: name }}
      actions={<Stepper previous={buildPath(Number(position) - 1)} next={buildPath(Number(position) + 1)} />}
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
