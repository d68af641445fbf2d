import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { eachOf, type Client } from '@tutorgauge/client';
import type { Dataset, Page, Run } from '@tutorgauge/domain';
import { useClient } from './session';

export type Catalog = Awaited<ReturnType<Client['getCatalog']>>;

export function useCatalog(): UseQueryResult<Catalog> {
  const client = useClient();
  return useQuery({ queryKey: ['catalog'], queryFn: ({ signal }) => client.getCatalog({ signal }) });
}

/** Every version of every dataset, newest first. */
export function useDatasets(): UseQueryResult<Dataset[]> {
  const client = useClient();
  return useQuery({
    queryKey: ['datasets', 'all'],
    async queryFn({ signal }) {
      const datasets: Dataset[] = [];
      for await (const dataset of eachOf((cursor) => client.listDatasets({ query: { cursor, limit: 500 }, signal })))
        datasets.push(dataset);
      return datasets;
    },
  });
}

const RECENT_RUNS = 100;

export function useRecentRuns(): UseQueryResult<Page<Run>> {
  const client = useClient();
  return useQuery({
    queryKey: ['runs', 'recent'],
    queryFn: ({ signal }) => client.listRuns({ query: { limit: RECENT_RUNS }, signal }),
  });
}

/** The bundled datasets that the project has not used yet, and so does not list. */
export function unusedBundled({ benchmarks }: Catalog, datasets: Dataset[]): { name: string; benchmark: string }[] {
  return benchmarks
    .flatMap(({ name: benchmark, bundled }) => bundled.map((name) => ({ name, benchmark })))
    .filter(({ name }) => !datasets.some((dataset) => dataset.name === name));
}
