import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { Client } from '@tutorgauge/client';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useClient } from '../api/session';
import { toQueryString, useAddress } from '../shell/address';
import { Card } from '../shell/page';
import { Loaded } from '../shell/states';
import { Table } from '../shell/table';
import { count, dateTime } from '../text/format';

const NEWEST = 100;

export function useCalibrations(): UseQueryResult<Awaited<ReturnType<Client['listCalibrations']>>> {
  const client = useClient();
  return useQuery({
    queryKey: ['calibrations'],
    queryFn: ({ signal }) => client.listCalibrations({ query: { limit: NEWEST }, signal }),
    refetchInterval: ({ state }) => (state.data?.unfinished.some(({ status }) => status === 'running') ? 1500 : 15_000),
  });
}

/** The project's newest calibrations, or those of one run's labels, after any that have not finished. */
export function CalibrationList({ runId }: { runId?: string }): ReactNode {
  const [{ calibration }] = useAddress();
  const page = useCalibrations();
  return (
    <Loaded query={page}>
      {({ items, unfinished }) => {
        const rows = [
          ...unfinished.map((job) => ({ ...job, who: '', outcome: job.status === 'running' ? 'Running' : 'Failed' })),
          ...items
            .filter(({ run_id }) => runId === undefined || run_id === runId)
            .map(({ judge, scorer, scored, planned, ...found }) => ({
              ...found,
              who: `${judge} · ${scorer}`,
              outcome: `${count(scored)} of ${count(planned)} judged`,
            })),
        ];
        return (
          rows.length > 0 && (
            <Card title="Calibrations">
              <Table
                label="Calibrations"
                rows={rows}
                isCurrent={({ id }) => id === calibration}
                columns={[
                  {
                    title: 'When',
                    cell: ({ id, created_at }) => (
                      <Link to={toQueryString({ calibration: id })}>{dateTime(created_at)}</Link>
                    ),
                  },
                  { title: 'Judge and scorer', cell: ({ who }) => who },
                  { title: 'Outcome', cell: ({ outcome }) => outcome },
                ]}
              />
            </Card>
          )
        );
      }}
    </Loaded>
  );
}
