import { Button } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useClient } from '../api/session';
import { collectionPath } from './desk';

/** Leads to labelling, if this dataset or run has anything to label. */
export function LabelLink({ scope, reference }: { scope: 'datasets' | 'runs'; reference: string }): ReactNode {
  const client = useClient();
  const list = scope === 'runs' ? client.listRunCollections : client.listDatasetCollections;
  const { data } = useQuery({
    queryKey: ['labelling', scope, { reference }],
    queryFn: () => list({ query: { reference } }),
    select: ({ items }) => items[0],
  });
  return (
    data && (
      <Button component={Link} to={collectionPath(scope, data.reference)} variant="default" size="xs">
        Label {data.kind}s
      </Button>
    )
  );
}
