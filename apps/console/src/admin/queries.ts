import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { allOf, type Client } from '@tutorgauge/client';
import type { Key, Person } from '@tutorgauge/domain';
import { useSession } from '../api/session';

export type Usage = Awaited<ReturnType<Client['getUsage']>>;

/** The project's limits, and its spending in this month or another. */
export function useUsage(month?: string): UseQueryResult<Usage> {
  const { client, me } = useSession();
  return useQuery({
    queryKey: ['admin', 'usage', month],
    queryFn: ({ signal }) => client.getUsage({ name: me.project, query: { month }, signal }),
  });
}

export function useKeys(): UseQueryResult<Key[]> {
  const { client, me } = useSession();
  return useQuery({
    queryKey: ['admin', 'keys'],
    queryFn: ({ signal }) =>
      allOf((cursor) => client.listKeys({ name: me.project, query: { cursor, limit: 500 }, signal })),
  });
}

export function usePeople(): UseQueryResult<Person[]> {
  const { client, me } = useSession();
  return useQuery({
    queryKey: ['admin', 'people'],
    queryFn: ({ signal }) =>
      allOf((cursor) => client.listPeople({ name: me.project, query: { cursor, limit: 500 }, signal })),
  });
}
