import { useDocumentVisibility } from '@mantine/hooks';
import { useQueryClient } from '@tanstack/react-query';
import type { Run } from '@tutorgauge/domain';
import { use, useEffect } from 'react';
import { SessionContext } from '../api/session';

/** Keeps a running run's counts live between the polls of its scores. A hidden tab gives its connection back. */
export function useLiveProgress({ id, status }: Run): void {
  const client = use(SessionContext)?.client;
  const queries = useQueryClient();
  const follow = useDocumentVisibility() === 'visible' && status === 'running';
  useEffect(() => {
    if (!client || !follow) return;
    const stop = new AbortController();
    const listen = async (): Promise<void> => {
      for await (const progress of await client.followRun({ id, signal: stop.signal })) {
        // The last event is left to a full read, so that a run is never shown as ended with earlier scores.
        if (progress.status === 'running')
          queries.setQueryData<Run>(['run', id], (run) => (run?.status === 'running' ? { ...run, ...progress } : run));
      }
      await queries.invalidateQueries({ queryKey: ['run', id] });
    };
    // The poll reports a lost server.
    listen().catch(() => undefined);
    return () => stop.abort();
  }, [client, queries, id, follow]);
}
