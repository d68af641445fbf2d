import { MutationCache, QueryCache, QueryClient } from '@tanstack/react-query';
import { isGone } from './status';

const REFRESH_MS = 15_000;

/**
 * Keeps every view current. What is on the page is read again every few seconds, when its tab is shown again, and after
 * each save. A query opts out with `staleTime: Infinity`, and a save with `meta: { quiet: true }`. `onError` hears of
 * every query and save that fails.
 */
export function createQueryClient(onError?: (error: Error) => void): QueryClient {
  const queries: QueryClient = new QueryClient({
    queryCache: new QueryCache({
      onError(error, query) {
        // What was deleted or erased leaves the page, and a query with no data is not polled.
        if (isGone(error)) query.setState({ data: undefined });
        onError?.(error);
      },
    }),
    mutationCache: new MutationCache({
      onError,
      onSettled(_data, _error, _variables, _result, { meta }) {
        if (!meta?.['quiet']) void queries.refetchQueries({ type: 'active', stale: true });
      },
    }),
    defaultOptions: {
      // The server is often on loopback and a report has none, so being offline must not hold a query back.
      queries: {
        networkMode: 'always',
        retry: (failures, error) => error.name === 'ConnectionError' && failures < 2,
        refetchInterval: (query) => query.state.data !== undefined && query.isStale() && REFRESH_MS,
      },
      mutations: { networkMode: 'always' },
    },
  });
  return queries;
}
