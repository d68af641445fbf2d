import { useQuery } from '@tanstack/react-query';
import type { Client } from '@tutorgauge/client';
import type {
  Collection,
  LabellingProgress,
  OwnVote,
  Page,
  LabellingTask,
  LabellingTaskSummary,
} from '@tutorgauge/domain';
import { createContext, use, type ReactNode } from 'react';
import { Outlet, useParams } from 'react-router';
import { useClient } from '../api/session';
import { Loaded } from '../shell/states';

export type Scope = 'datasets' | 'runs' | 'samples';

interface Calls {
  collection(): Promise<Collection>;
  tasks(query: { teacher?: string; cursor?: string }): Promise<Page<LabellingTaskSummary>>;
  task(position: string, teacher?: string): Promise<LabellingTask>;
  save(position: string, vote: OwnVote, teacher?: string): Promise<OwnVote>;
  progress(): Promise<LabellingProgress>;
}

/** The dataset or run that is being labelled. */
export interface Desk extends Collection {
  scope: Scope;
  path: string;
  title: string;
  calls: Calls;
}

const CALLS: Record<Scope, (client: Client, reference: string) => Calls> = {
  datasets: (client, name) => ({
    collection: () => client.getDatasetCollection({ name }),
    tasks: (query) => client.listDatasetTasks({ name, query }),
    task: (position, teacher) => client.getDatasetTask({ name, position, query: { teacher } }),
    save: (position, body, teacher) => client.saveDatasetVote({ name, position, body, query: { teacher } }),
    progress: () => client.getDatasetProgress({ name }),
  }),
  runs: (client, id) => ({
    collection: () => client.getRunCollection({ id }),
    tasks: (query) => client.listRunTasks({ id, query }),
    task: (position, teacher) => client.getRunTask({ id, position, query: { teacher } }),
    save: (position, body, teacher) => client.saveRunVote({ id, position, body, query: { teacher } }),
    progress: () => client.getRunProgress({ id }),
  }),
  samples: (client, id) => ({
    collection: () => client.getSampleCollection({ id }),
    tasks: (query) => client.listSampleTasks({ id, query }),
    task: (position, teacher) => client.getSampleTask({ id, position, query: { teacher } }),
    save: (position, body, teacher) => client.saveSampleVote({ id, position, body, query: { teacher } }),
    progress: () => client.getSampleProgress({ id }),
  }),
};

export function collectionPath(scope: Scope, reference: string): string {
  return `/labelling/${scope}/${encodeURIComponent(reference).replace('%40', '@')}`;
}

export function formatTitle(scope: Scope, { dataset, reference }: Collection): string {
  if (scope === 'samples') return `Sample of ${dataset}`;
  return scope === 'runs' ? `Replays of ${dataset}` : reference.replace(/@1$/, '');
}

const DeskContext = createContext<Desk | null>(null);

export function useDesk(): Desk {
  const desk = use(DeskContext);
  if (!desk) throw new Error('This view needs a dataset or a run.');
  return desk;
}

export function CollectionRoute({ scope }: { scope: Scope }): ReactNode {
  const client = useClient();
  const reference = useParams().reference!;
  const query = useQuery({
    queryKey: ['labelling', scope, reference],
    queryFn: () => CALLS[scope](client, reference).collection(),
  });
  return (
    <Loaded query={query}>
      {(collection) => (
        <DeskContext
          value={{
            ...collection,
            scope,
            path: collectionPath(scope, collection.reference),
            title: formatTitle(scope, collection),
            calls: CALLS[scope](client, collection.reference),
          }}
        >
          <Outlet />
        </DeskContext>
      )}
    </Loaded>
  );
}
