import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { collectionPath, useCollection, type Scope } from './desk';

/** Leads to labelling, if this dataset or run has anything to label. */
export function LabelLink({ scope, reference }: { scope: Scope; reference: string }): ReactNode {
  const { data } = useCollection(scope, reference);
  return (
    data && (
      <Button component={Link} to={collectionPath(scope, data.reference)} variant="default" size="xs">
        Label {data.kind}s
      </Button>
    )
  );
}
