import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { Client } from '@tutorgauge/client';
import type { Dataset, MissQuery, Page, Run, Trial, TrialMiss, TrialQuery, TrialSummary } from '@tutorgauge/domain';
import { createContext, use } from 'react';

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

export function useRun(id: string): UseQueryResult<Run> {
  const reader = useReader();
  return useQuery({
    queryKey: ['run', id],
    queryFn: ({ signal }) => reader.getRun({ id, signal }),
    refetchInterval: ({ state }) => state.data?.status === 'running' && SCORES_REFRESH_MS,
  });
}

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
    // A scored trial never changes.
    staleTime: ({ state }) => (state.data?.stage === 'scored' ? Infinity : 0),
    refetchInterval: ({ state }) => live && state.data?.stage !== 'scored' && SCORES_REFRESH_MS,
  });
}
