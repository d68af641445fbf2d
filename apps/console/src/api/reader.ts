import { useQuery, useQueryClient, type Query, type UseQueryResult } from '@tanstack/react-query';
import type { Client } from '@tutorgauge/client';
import type { Dataset, MissQuery, Page, Run, Trial, TrialMiss, TrialQuery, TrialSummary } from '@tutorgauge/domain';
import { createContext, use, useEffect } from 'react';

/** What the views of results and trials read from: the server, or the data inside a report. */
export interface Reader extends Pick<Client, 'getRun' | 'listTrials' | 'getTrial' | 'listMisses' | 'leaderboard'> {
  getDataset(request: { name: string }): Promise<Pick<Dataset, 'counts'>>;
}

export const ReaderContext = createContext<Reader | null>(null);

export function useReader(): Reader {
  const reader = use(ReaderContext);
  if (!reader) throw new Error('This view needs a server or a report.');
  return reader;
}

const SCORES_REFRESH_MS = 4000;

/** Any run that is not complete can change: its last calls are billed after it stops, and anyone may resume it. */
export function useRun(id: string): UseQueryResult<Run> {
  const [reader, queries] = [useReader(), useQueryClient()];
  const query = useQuery({
    queryKey: ['run', id],
    queryFn: ({ signal }) => reader.getRun({ id, signal }),
    refetchInterval: ({ state }) => state.data && SCORES_REFRESH_MS * (state.data.status === 'complete' ? 4 : 1),
  });
  // The views of its trials stop their quick polls with the run, and would miss its last changes, or an erasure.
  const { status, calls, erased_items } = query.data ?? {};
  const stoppedAt = status === 'running' ? undefined : calls;
  useEffect(() => {
    if (stoppedAt === undefined) return;
    void queries.refetchQueries({ queryKey: ['run', id], type: 'active', stale: true, predicate: isPart });
  }, [queries, id, status, stoppedAt, erased_items]);
  return query;
}

const isPart = ({ queryKey, state }: Query): boolean => queryKey.length > 2 && state.data !== undefined;

export function useTrials(id: string, query: Partial<TrialQuery>, live = false): UseQueryResult<Page<TrialSummary>> {
  const reader = useReader();
  return useQuery({
    queryKey: ['run', id, 'trials', query],
    queryFn: ({ signal }) => reader.listTrials({ id, query, signal }),
    refetchInterval: live && SCORES_REFRESH_MS,
  });
}

export function useMisses(id: string, query: Omit<MissQuery, 'limit'>, live: boolean): UseQueryResult<Page<TrialMiss>> {
  const reader = useReader();
  return useQuery({
    queryKey: ['run', id, 'misses', query, live],
    queryFn: ({ signal }) => reader.listMisses({ id, query, signal }),
    refetchInterval: live && SCORES_REFRESH_MS,
  });
}

export function useTrial(id: string, position: number | string, live = false): UseQueryResult<Trial> {
  const reader = useReader();
  return useQuery({
    queryKey: ['run', id, 'trial', String(position)],
    queryFn: ({ signal }) => reader.getTrial({ id, position: String(position), signal }),
    refetchInterval: ({ state }) => live && state.data && SCORES_REFRESH_MS * (state.data.stage === 'scored' ? 4 : 1),
  });
}
