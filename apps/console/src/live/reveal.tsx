import { Button } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useClient, useMay } from '../api/session';
import { Card } from '../shell/page';
import { Failed } from '../shell/states';

interface RevealProps {
  /** `NAME@VERSION`. */
  dataset: string;
  position: number;
}

function RevealButton({ dataset, position }: RevealProps): ReactNode {
  const client = useClient();
  const reveal = useMutation({
    mutationFn: () => client.revealItem({ name: dataset, item: String(position) }),
    // It is a real id, so it goes when the page is left.
    gcTime: 0,
  });
  if (reveal.data) return <code style={{ overflowWrap: 'anywhere' }}>{reveal.data.id}</code>;
  return (
    <>
      {reveal.error && <Failed error={reveal.error} />}
      <Button variant="default" loading={reveal.isPending} onClick={() => reveal.mutate()}>
        Reveal its id
      </Button>
    </>
  );
}

/** Lets an admin find a conversation in the team's own log. */
export function Reveal(props: RevealProps): ReactNode {
  return (
    useMay('administer') && (
      <Card
        title="In your own log"
        about="The conversation’s id is stored encrypted. The audit log records who reveals it."
      >
        <RevealButton {...props} />
      </Card>
    )
  );
}
