import { Button, Group } from '@mantine/core';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { Dataset } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useClient } from '../api/session';
import { datasetPath, toQueryString, formatVersion } from '../shell/address';
import { Card } from '../shell/page';
import { Failed } from '../shell/states';
import { count } from '../text/format';
import { jobResult } from '../upload/job-result';
import { useDesk } from './desk';
import { requireKind } from './kinds';

export function Freeze({ ready }: { ready: boolean }): ReactNode {
  const { reference, kind } = useDesk();
  const [client, queries] = [useClient(), useQueryClient()];
  const freeze = useMutation({
    mutationFn: async () => jobResult<Dataset>(client, await client.freezeVotes({ name: reference, body: {} })),
    // The form for a new run starts from this list, and must find the new version in it.
    onSuccess: () => queries.removeQueries({ queryKey: ['datasets'] }),
  });
  const dataset = freeze.data;
  const labels = Object.entries(dataset?.counts ?? {}).map(([label, items]) => `${count(items)} ${label}`);
  return (
    <Card title="Freeze the votes">
      <p>Makes a new version of the dataset from the answers that are handed in. {requireKind(kind).freezing}</p>
      <p className="muted small">Teachers can carry on afterwards, and you can freeze again.</p>
      {freeze.error && <Failed error={freeze.error} />}
      <Button
        variant={dataset ? 'default' : 'filled'}
        disabled={!ready}
        loading={freeze.isPending}
        onClick={() => freeze.mutate()}
      >
        Freeze into a new version
      </Button>
      {dataset && (
        <div className="stack tight ruled">
          <p role="status">
            <strong>{formatVersion(dataset)}</strong> is ready: {labels.join(', ')}.
          </p>
          <Group gap="xs">
            <Button component={Link} to={`/runs/new${toQueryString({ dataset: formatVersion(dataset) })}`} size="xs">
              Run it
            </Button>
            <Button component={Link} to={datasetPath(dataset)} variant="default" size="xs">
              See what it holds
            </Button>
          </Group>
        </div>
      )}
    </Card>
  );
}
